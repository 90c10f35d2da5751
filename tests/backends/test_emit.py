"""clcspv compile --emit llvm and --emit ptx."""

import re
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from backend_tools import LLC, LLVM, as_text, builtins_of, emit, every_builtin, needs_translator
from linking import CLCSPV, compile_and_link, need_tool, profile, run
from remote_device import RemoteDevice

from utils.suite.tables import TYPES

pytestmark = needs_translator
HERE = Path(__file__).parent
WORK_ITEMS = (HERE / "work_items.cl").read_text()
EXP2 = "kernel void k(global float *p) { *p = exp2(*p); }"


@cache
def ptx_of(source, target):
    return emit(source, target, "ptx").stdout.decode()


def assemble_ptx(ptx, folder):
    ptxas = need_tool("ptxas")
    (folder / "in.ptx").write_text(ptx)
    run(ptxas, "-O0", "-arch=sm_75", folder / "in.ptx", "-o", folder / "out.cubin")
    assert (folder / "out.cubin").read_bytes().startswith(b"\x7fELF")


@cache
def gcn_of(source):
    return run(LLC, "-mcpu=gfx900", data=emit(source, "amdgcn", "llvm").stdout).stdout.decode()


def gcn_scratch(source):
    """The bytes of scratch memory of each kernel."""
    pattern = r"\.amdhsa_kernel (\w+).*?\.amdhsa_private_segment_fixed_size (\d+)"
    return {name: int(size) for name, size in re.findall(pattern, gcn_of(source), re.DOTALL)}


def kernel_names(type_name):
    return {f"{builtin.name}_{type_name}" for builtin in builtins_of(type_name)}


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize("target", ["nvidia", "generic"])
def test_every_builtin_goes_to_ptx(target, type_name, tmp_path):
    ptx = ptx_of(every_builtin(type_name), target)
    assert set(re.findall(r"\.entry (\w+)", ptx)) == kernel_names(type_name)
    assert ".extern" not in ptx
    # ptxas may fuse a sum or a product that names no rounding.
    assert not re.search(r"\s(add|sub|mul)\.f(32|64)", ptx)
    assert target != "generic" or not re.search(r"\.approx|\sfma\.|\.ftz", ptx)
    assemble_ptx(ptx, tmp_path)


@pytest.mark.parametrize("type_name", TYPES)
def test_every_builtin_goes_to_gfx900(type_name):
    scratch = gcn_scratch(every_builtin(type_name))
    assert set(scratch) == kernel_names(type_name)
    assert type_name == "double" or set(scratch.values()) == {0}
    code = gcn_of(every_builtin(type_name))
    assert "s_swappc" not in code and not re.search(r"float_denorm_mode_\w+ [012]", code)
    # A reciprocal may only start the exact division of smoothstep's formula.
    assert not re.search(r"v_(exp|log|rsq|sqrt)_f64", code) and code.count("v_rcp_f64") == code.count("v_div_fixup_f64")


def test_the_hardware_is_used():
    ptx, gcn = ptx_of(every_builtin("float"), "nvidia"), gcn_of(every_builtin("float"))

    def uses(code, kernel, instruction):
        return instruction in re.search(rf"(?:\.entry |\n){kernel}_float[(:].*?(?:ret;|s_endpgm)", code, re.DOTALL)[0]

    assert uses(ptx, "exp2", "ex2.approx.ftz") and uses(ptx, "tanh", "rcp.approx") and uses(ptx, "sqrt", "sqrt.rn")
    assert uses(gcn, "exp", "v_exp_f32") and uses(gcn, "log", "v_log_f32") and uses(gcn, "rsqrt", "v_rsq_f32")


@pytest.mark.parametrize("target", ["nvidia", "generic"])
def test_work_items_assemble(target, tmp_path):
    assemble_ptx(ptx_of(WORK_ITEMS, target), tmp_path)


def test_work_items_on_gfx900():
    code = gcn_of(WORK_ITEMS)
    assert all(word in code for word in ("s_barrier", "ds_write_b32", "global_atomic_add"))


def test_work_items_in_nvptx_ir_act_as_in_opencl(any_runtime, tmp_path):
    """The IR that goes into the NVPTX back end runs on the host, where functions stand in for the intrinsics."""
    text = as_text(emit(WORK_ITEMS, "generic", "llvm", "--arch=sm_75").stdout)
    text = re.sub(r"@llvm\.(nvvm[\w.]+)", lambda name: "@" + name[1].replace(".", "_"), text)
    text = re.sub(r'^target .*|ptx_kernel |"target-cpu"="\w+"', "", text, flags=re.MULTILINE)
    text += "".join(f"define void @nvvm_membar_{level}() {{ ret void }}\n" for level in ("cta", "gl", "sys"))
    (tmp_path / "kernel.ll").write_text(re.sub(r"declare void @nvvm_membar.*", "", text))
    run(LLVM.clang, "-w", "-pthread", HERE / "host_grid.c", tmp_path / "kernel.ll", "-o", tmp_path / "grid")
    got = np.frombuffer(run(tmp_path / "grid").stdout, np.int32)

    # The runtime gets the two local arguments as arrays of the kernel's own.
    source = WORK_ITEMS.replace(", local int *given, local int *second", "").replace(
        "own[64]", "own[64], given[64], second[64]"
    )
    device = RemoteDevice(any_runtime)
    device.load(compile_and_link(source, "-cl-std=CL2.0"))
    wanted = device.run("work_items", (8, 9, 8), np.zeros(576 * 24, np.int32), np.zeros(5, np.int32), group=(4, 3, 2))
    device.close()
    assert got.tolist() == np.concatenate(wanted).tolist()


def test_spirv_goes_in_too_and_bitcode_may_stay_spir():
    assert (
        emit(compile_and_link(EXP2, "-cl-std=CL2.0", target="nvidia"), "nvidia", "ptx").stdout.count(b"ex2.approx") == 1
    )
    text = as_text(emit(EXP2, "generic", "llvm").stdout)
    assert 'triple = "spir64' in text and "declare" not in text


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('printf("%d", *p);', "printf"),
        ("*p = get_work_dim();", "the builtin variable WorkDim"),
        ("*p = get_sub_group_size();", "the builtin variable SubgroupSize"),
        ("sub_group_barrier(CLK_LOCAL_MEM_FENCE);", "OpControlBarrier for other than a work-group"),
        ("*p = read_imagei(image, (int2)0).x;", "OpImageRead"),
        ("*p = elsewhere();", "the undefined function elsewhere"),
    ],
)
def test_what_cannot_be_mapped_is_named(body, named, tmp_path):
    source = f"int elsewhere(void); kernel void k(global int *p, read_only image2d_t image) {{ {body} }}"
    done = emit(source, "nvidia", "ptx", status=1)
    assert re.search(f"cannot map .*{named}.* to PTX", done.stderr.decode()) and not done.stdout


def test_a_builtin_that_a_profile_keeps_native_is_named(tmp_path):
    done = emit(EXP2, profile(tmp_path, "native = exp2"), "ptx", status=1)
    assert b"cannot map the builtin exp2 to PTX" in done.stderr


def test_a_structure_by_value():
    source = "struct s { int a[5]; }; kernel void k(global int *p, struct s v) { *p = v.a[*p]; }"
    assert b"a structure passed by value to the kernel k" in emit(source, "amdgcn", "llvm", status=1).stderr
    assert re.search(r"\.param .*\[20\]", ptx_of(source, "nvidia"))


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ("--emit asm", 2, "--emit takes spv, llvm or ptx"),
        ("--arch sm_75", 2, "--arch goes with"),
        ("--emit llvm --arch x86", 2, "--arch takes"),
        ("--emit ptx --arch gfx900", 2, "takes no PTX"),
        ("--emit ptx --target amdgcn", 2, "the target amdgcn is not for sm_75"),
        ("--emit ptx --arch sm_1", 1, "does not know the GPU sm_1"),
        ("--emit ptx -m32", 1, "64-bit pointers"),
    ],
)
def test_bad_requests(options, status, message, tmp_path):
    done = run(CLCSPV, "compile", *options.split(), "-", "-o", tmp_path / "out", data=EXP2.encode(), status=status)
    assert message in done.stderr.decode() and not list(tmp_path.iterdir())


@pytest.mark.parametrize("target", ["nvidia", "amdgcn"])
def test_a_barrier_is_not_copied_into_the_sides_of_a_branch(target):
    source = """
    __attribute__((noinline)) void step_all(local float *l) {
        float x = l[get_local_id(0)];
        barrier(CLK_LOCAL_MEM_FENCE);
        l[get_local_id(0) ^ 1] = pow(x, 1.7f) + tgamma(x);
    }
    kernel void k(global float *o, local float *l) {
        bool first = get_local_id(0) == 0;
        if (first) l[64] = o[0];
        step_all(l);
        if (first) o[100] = 7; else o[101] = l[64];
    }"""
    text = as_text(emit(source, target, "llvm").stdout)
    bodies = re.findall(r"^define .*?^}", text, re.MULTILINE | re.DOTALL)
    assert max(len(re.findall(r"call .*@step_all", body)) for body in bodies) == 1

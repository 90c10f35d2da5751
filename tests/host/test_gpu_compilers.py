"""The C header as CUDA and as HIP, and on aarch64."""

import re

import pytest
from hosting import CLANG, FORMS, SAMPLE, build, check_digests, header, loop, named, program, results
from linking import need_tool, run

NVCC = ["-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror", "-arch=sm_75"]
# Debian has no toolkit that Clang could use.
BARE = ["-nogpuinc", "-nogpulib", "-Wall", "-Wextra", "-Werror", "-Wno-unknown-cuda-version", "-O3", "-S", "-o", "-"]
KERNEL = 'extern "C" __attribute__((global))'


def kernels(forms, before=KERNEL):
    heads = (f"{before} void k_{form.name}({form.array_parameters})" for form in forms)
    bodies = (f"{{ size_t i = count; result[i] = clc_{form.builtin.source}({form.elements}); }}" for form in forms)
    return "typedef __SIZE_TYPE__ size_t;\n" + "".join(f"{h} {b}\n" for h, b in zip(heads, bodies, strict=True))


def nvcc(folder, text, *options):
    (folder / "program.cu").write_text(text)
    run(need_tool("nvcc"), *NVCC, *options, folder / "program.cu", "-o", folder / "program")
    return folder / "program"


def loose_operations(ptx):
    """Those that are approximate or flush, or that ptxas may fuse since they name no rounding."""
    operations = set(re.findall(r"^\s*(?:\{ \.reg \.pred p; )?([a-z][\w.]*\.f(?:32|64))\b", ptx, re.M))
    assert {"add.rn.f32", "mul.rn.f64", "fma.rn.f32", "div.rn.f64", "sqrt.rn.f32"} <= operations
    # A subnormal truncates to the integer 0, flushed or not.
    operations.discard("cvt.rzi.ftz.s32.f32")
    return {name for name in operations if re.search(r"approx|full|ftz|^(add|sub|mul|div|mad|rcp)\.f", name)}


@pytest.mark.parametrize("options", [[], ["--use_fast_math"]], ids=["default", "fast"])
def test_nvcc_fuses_and_approximates_nothing(options, tmp_path):
    ptx = nvcc(tmp_path, header() + kernels(FORMS), "-ptx", *options).read_text()
    assert not loose_operations(ptx)
    # Each fma is one of our own statements, and no other arithmetic is left to the compiler.
    outside = re.sub(r"// begin inline asm.*?// end inline asm", "", ptx, flags=re.S)
    assert not re.findall(r"\b(?:fma|mad|add|sub|mul|div|setp|min|max|abs|neg)\.[\w.]*f(?:32|64)", outside)
    run(need_tool("ptxas"), "-arch=sm_75", "-O1", tmp_path / "program", "-o", "/dev/null")


def test_nvccs_host_side_has_the_stored_digests(cases, tmp_path):
    forms = named(*SAMPLE)
    made = nvcc(tmp_path, program(forms, header(*SAMPLE)) + kernels(forms), "-O3", "-Xcompiler=-march=native")
    check_digests(results([made], cases["digest"]), forms)


def test_clang_compiles_it_as_cuda():
    text = header(*SAMPLE) + kernels(named(*SAMPLE))
    command = [need_tool(CLANG), "-xcuda", "--cuda-path=/nowhere", "--cuda-gpu-arch=sm_75", "--cuda-device-only", *BARE]
    assert not loose_operations(run(*command, "-", data=text.encode()).stdout.decode())


@pytest.mark.parametrize("clang", [CLANG, "clang-22"])
def test_hip_fuses_nothing_that_is_not_written_so(clang):
    def compiled(text, *options):
        command = [need_tool(clang), "-xhip", "--offload-arch=gfx90a", *BARE, *options, "-"]
        return run(*command, data=text.encode()).stdout.decode()

    def fused(code):
        """How many products each kernel fuses. A packed instruction has two."""
        bodies = re.findall(r"^(k_\w+):(.*?)s_endpgm", code, re.M | re.S)
        return {
            name: len(re.findall(r"v_(?:pk_)?(?:fma|mad|mac)\w*_f[36]", body) + re.findall("v_pk_fma", body))
            for name, body in bodies
        }

    compiled(header() + kernels(FORMS), "--cuda-device-only", "-fsyntax-only", "-Wno-unused-command-line-argument")
    text = header(*SAMPLE) + kernels(named(*SAMPLE))
    by_default, freely, never = (
        fused(compiled(text, "--cuda-device-only", *options))
        for options in ([], ["-ffp-contract=fast"], ["-ffp-contract=off"])
    )
    assert by_default == freely == never and never["k_fmaf"] and not never["k_expf"] + never["k_exp"]
    host = "typedef __SIZE_TYPE__ size_t;\n" + "".join(map(loop, named(*SAMPLE)))
    assert "loop_sinf" in compiled(header(*SAMPLE) + host, "--cuda-host-only")


@pytest.mark.parametrize("compiler, level", [("gcc", "-O0"), ("gcc", "-O3"), ("clang", "-O3")])
def test_a_sample_has_the_stored_digests_on_aarch64(compiler, level, cases, tmp_path):
    command = ["aarch64-linux-gnu-gcc"] if compiler == "gcc" else [CLANG, "--target=aarch64-linux-gnu"]
    forms = named(*SAMPLE)
    made = build(tmp_path, program(forms, header(*SAMPLE)), *command, level, "-static", "-Wall", "-Werror")
    check_digests(results([need_tool("qemu-aarch64"), made], cases["digest"]), forms)

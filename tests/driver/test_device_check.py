"""Linking checks the finished module against a profile's device."""

import pytest
from driving import HEAD, info, write
from linking import CLCSPV, assemble, capabilities, compile_and_link, profile, run, try_link

BASICS = "capabilities = Kernel Addresses Linkage Int8 Int16 Int64"
WAVE = "kernel void wave(global double *p) { p[0] = sin(p[0]); }"


def complaints(tmp_path, module, device):
    target = profile(tmp_path, f"[device]\n{device}")
    done = try_link(module, target)
    lines = [line.split(f"{target} lacks ")[1] for line in done.stderr.decode().splitlines()]
    assert (done.returncode, bool(done.stdout)) == ((1, False) if lines else (0, True))
    return lines


def declaring(declarations):
    return assemble(HEAD.format(capabilities=declarations))


def test_a_capability_is_named_with_the_builtin_and_kernel_that_need_it(tmp_path):
    module = compile_and_link(WAVE)
    assert complaints(tmp_path, module, BASICS) == [
        "the capability Float64, needed by sin on double in kernel wave; --soft-double does without"
    ]
    assert complaints(tmp_path, module, f"{BASICS} Float64") == []


def test_everything_missing_is_named_at_once(tmp_path):
    source = """
    float16 twice(float16 v) { return v + v; }
    kernel void blur(read_write image2d_t i, global float4 *p) { *p = read_imagef(i, (int2)0); }
    kernel void count(global atomic_float *p) { atomic_fetch_add_explicit(p, 1.0f, memory_order_relaxed); }
    """
    module = compile_and_link(
        source + WAVE,
        "-cl-std=CL2.0",
        "-Dcl_ext_float_atomics",
        "-D__opencl_c_ext_fp32_global_atomic_add",
        target=profile(tmp_path, "native = OpAtomicFAddEXT"),
    )
    device = f"{BASICS} GenericPointer\nspirv_versions = 1.1-1.2\npointer_bits = 32\nextensions ="
    target = profile(tmp_path, f"native = OpAtomicFAddEXT\n[device]\n{device}")
    said = try_link(module, target, status=1).stderr.decode()
    for expected in (
        "SPIR-V 1.0, the module's version; it takes 1.1 1.2",
        "64-bit pointers",
        "Vector16, needed by OpFAdd on float16 in function twice",
        "ImageReadWrite, needed by OpImageRead on float4 in kernel blur",
        "ImageBasic, needed by" if "ImageBasic" in capabilities(module) else "ImageBasic, which ImageReadWrite implies",
        "Float64, needed by sin on double in kernel wave",
        "extension SPV_EXT_shader_atomic_float_add, needed by the capability AtomicFloat32AddEXT for OpAtomicFAddEXT",
    ):
        assert expected in said


def test_what_the_builtins_add_is_checked(tmp_path):
    source = "kernel void k(global double *p) { *p = nextafter(*p, 0.0); }"
    before = compile_and_link(source, "-m32", target=profile(tmp_path, "native = nextafter"))
    assert "Int64" not in info(before)["capabilities"]
    lacking = complaints(tmp_path, before, "capabilities = Kernel Addresses Linkage Float64 Int8 Int16")
    assert lacking == ["the capability Int64, needed by nextafter on double in kernel k"]


def test_implied_capabilities_count_in_the_module_and_in_the_device(tmp_path):
    module = declaring("OpCapability Int64Atomics")
    assert complaints(tmp_path, module, "capabilities = Kernel Addresses Linkage") == [
        "the capability Int64Atomics, which the module declares",
        "the capability Int64, which Int64Atomics implies",
    ]
    implied = declaring("OpCapability ImageBasic")
    assert complaints(tmp_path, implied, "capabilities = ImageReadWrite GenericPointer Linkage") == []


def test_a_part_left_out_is_not_checked_but_an_empty_one_is(tmp_path):
    module = declaring('OpExtension "SPV_KHR_linkonce_odr"')
    assert complaints(tmp_path, module, "pointer_bits = 64") == []
    assert complaints(tmp_path, module, "extensions = spv_khr_linkonce_odr") == []
    assert complaints(tmp_path, module, "extensions =") == [
        "the extension SPV_KHR_linkonce_odr, which the module declares"
    ]
    assert len(complaints(tmp_path, module, "capabilities =")) == 3


def test_a_failed_check_leaves_the_old_output(tmp_path):
    output = write(tmp_path, "out.spv", "old")
    target = profile(tmp_path, f"[device]\n{BASICS}")
    run(CLCSPV, "compile", "--target", target, "-", "-o", output, data=WAVE.encode(), status=1)
    assert output.read_text() == "old"


@pytest.mark.parametrize("options, bits", [((), 32), (("-m64",), None)])
def test_compile_follows_the_device_unless_told_otherwise(tmp_path, options, bits):
    target = profile(tmp_path, "[device]\npointer_bits = 32")
    done = run(
        CLCSPV, "compile", "--target", target, *options, "-", "-o", "-", data=WAVE.encode(), status=0 if bits else 1
    )
    assert info(done.stdout)["pointer_bits"] == bits if bits else b"64-bit pointers" in done.stderr

"""Modules with what the build's grammar may not know, and with float controls. A current spirv-val judges them."""

import re

import pytest
from linking import CLCSPV, assemble, disassemble, newest, profile, run, try_link
from modules import kernel_text

from tests.driver.driving import info

EXP = "%y = OpExtInst %float %std exp %x"


def extension(name, *capabilities):
    return "".join(f"OpCapability {each}\n" for each in capabilities) + f'OpExtension "SPV_{name}"'


def module_of(body, **parts):
    module = newest("spirv-as", "--target-env", "spv1.2", "-", "-o", "-", data=kernel_text(body, **parts).encode())
    newest("spirv-val", "-", data=module)
    return module


def linked(module, *options):
    """The text of the linked module, which is valid and which a second link leaves alone, and the notes."""
    command = [CLCSPV, "link", *options, "-", "-o", "-"]
    done = run(*command, data=module)
    newest("spirv-val", "-", data=done.stdout)
    assert run(*command, data=done.stdout).stdout == done.stdout
    return newest("spirv-dis", "--no-indent", "-", data=done.stdout).decode(), done.stderr.decode()


def left(text):
    return set(re.findall(r"OpExtInst %\w+ %\w+ (\w+)", text))


UNTYPED = {
    "capabilities": extension("KHR_untyped_pointers", "UntypedPointersKHR"),
    "declarations": "%any = OpTypeUntypedPointerKHR CrossWorkgroup\n%one = OpConstant %uint 1",
    "bits": 32,
}
NEWER = {
    "fma": (
        "%f = OpFmaKHR %float %x %x %x\n%y = OpExtInst %float %std exp %f",
        {"capabilities": extension("KHR_fma", "FMAKHR")},
    ),
    "a vendor's, whose operands have changed": (
        "%f = OpFPGARegINTEL %float %x\n%y = OpExtInst %float %std exp %f",
        {"capabilities": extension("INTEL_fpga_reg", "FPGARegINTEL")},
    ),
    "an untyped output": ("%q = OpBitcast %any %p\n%y = OpExtInst %float %std sincos %x %q", UNTYPED),
    "an untyped address": (
        "%q = OpUntypedPtrAccessChainKHR %any %float %p %one\n%y = OpExtInst %float %std fract %x %q",
        UNTYPED,
    ),
}


@pytest.mark.parametrize("case", NEWER)
def test_builtins_beside_newer_instructions_are_linked(case):
    body, parts = NEWER[case]
    text, said = linked(module_of(body, **parts))
    assert (left(text), said) == (set(), "")


def test_an_untyped_pointer_is_a_pointer_argument():
    text = kernel_text("", **UNTYPED).replace(
        "OpTypePointer CrossWorkgroup %float", "OpTypeUntypedPointerKHR Workgroup"
    )
    module = newest("spirv-as", "--target-env", "spv1.0", "-", "-o", "-", data=text.replace("%y", "%x").encode())
    (argument,) = info(module)["kernels"][0]["arguments"]
    assert (argument["type"], argument["address_space"], argument["size"]) == ("void*", "local", 4)


FAST_BY_DEFAULT = {
    "capabilities": extension("KHR_float_controls2", "FloatControls2"),
    "modes": "OpExecutionModeId %k FPFastMathDefault %float %flags",
    "declarations": "%flags = OpConstant %uint 0x30000",
}


def test_a_default_of_fast_math_does_not_reach_the_builtins():
    text, said = linked(module_of(EXP, **FAST_BY_DEFAULT))
    computed = set(re.findall(r"(%\w+) = OpF(?:Add|Sub|Mul|Ord|Unord)", text))
    assert computed and computed <= set(re.findall(r"OpDecorate (%\w+) FPFastMathMode None", text))
    assert (left(text), said) == (set(), "") and "ContractionOff" not in text


def test_strict_arithmetic_clears_a_default_of_fast_math():
    text, _ = linked(module_of("%y = OpFMul %float %x %x", **FAST_BY_DEFAULT), "--target=ieee", "--strict-arithmetic")
    assert "FPFastMathDefault %float %uint_0" in text


def test_an_instruction_keeps_its_own_rounding_mode():
    module = module_of(
        "%r = OpExtInst %float %std sqrt %x\n%q = OpFDiv %float %r %x\n%y = OpExtInst %float %std exp %q",
        capabilities=extension("INTEL_rounded_divide_sqrt", "RoundedDivideSqrtINTEL"),
        annotations="OpDecorate %r FPRoundingMode RTZ\nOpDecorate %q FPRoundingMode RTZ",
    )
    text, said = linked(module, "-cl-fp32-correctly-rounded-divide-sqrt")
    assert left(text) == {"sqrt"} and text.count("FPRoundingMode RTZ") == 2
    assert "sqrt on float is left to the driver: it has a rounding mode" in said


@pytest.mark.parametrize(
    "mode, width, target, stays",
    [
        ("RoundingModeRTZ", 32, "generic", True),
        ("DenormFlushToZero", 32, "generic", True),
        ("RoundingModeRTZ", 64, "cpu", True),
        ("RoundingModeRTZ", 64, "generic", False),
        ("RoundingModeRTZ", 16, "generic", False),
        ("RoundingModeRTE", 32, "generic", False),
        ("DenormPreserve", 32, "generic", False),
    ],
)
def test_a_kernels_float_controls_are_honoured_or_left_to_the_driver(mode, width, target, stays):
    callee = """
        %f = OpFunction %float None %unary
        %a = OpFunctionParameter %float
        %start = OpLabel
        %b = OpExtInst %float %std tanh %a
        OpReturnValue %b
        OpFunctionEnd"""
    module = module_of(
        "%y = OpFunctionCall %float %f %x",
        capabilities=extension("KHR_float_controls", mode),
        modes=f"OpExecutionMode %k {mode} {width}",
        declarations=callee,
    )
    text, said = linked(module, "--target", target)
    assert ("tanh" in left(text), "tanh on float is left to the driver" in said) == (stays, stays)


def test_a_kernel_that_keeps_special_values_gets_no_relaxed_code():
    parts = {"capabilities": extension("KHR_float_controls", "SignedZeroInfNanPreserve")}
    careful = module_of(EXP, modes="OpExecutionMode %k SignedZeroInfNanPreserve 32", **parts)
    assert "relaxed" in linked(module_of(EXP, **parts), "-cl-fast-relaxed-math")[0]
    assert "relaxed" not in linked(careful, "-cl-fast-relaxed-math")[0]


@pytest.mark.parametrize("mode, kept", [("Fast", "NotNaN|NotInf|NSZ"), ("NSZ|AllowRecip", "NSZ")])
def test_a_division_may_not_become_a_reciprocal(mode, kept):
    module = module_of("%y = OpFDiv %float %x %x", annotations=f"OpDecorate %y FPFastMathMode {mode}")
    assert re.findall(r"FPFastMathMode (\S+)", linked(module, "-cl-fast-relaxed-math")[0]) == [kept]


def test_correct_rounding_takes_division_and_root_from_a_driver_that_is_not_known_to_give_it(tmp_path):
    module = module_of("%r = OpExtInst %float %std sqrt %x\n%y = OpFDiv %float %r %x")
    target = ["--target", profile(tmp_path, "native = sqrt OpFDiv")]
    text, _ = linked(module, *target)
    assert left(text) == {"sqrt"} and "= OpFDiv" in text
    text, _ = linked(module, *target, "-cl-fp32-correctly-rounded-divide-sqrt")
    assert left(text) == set() and "= OpFDiv" not in text


def copying(space):
    text = kernel_text(
        """%event = OpGroupAsyncCopy %event_type %group %to %from %one %one %none
        OpStore %list %event
        OpGroupWaitEvents %group %one %list
        %y = OpCopyObject %float %x""",
        declarations=f"""%one = OpConstant %uint 1
        %group = OpConstant %uint 2
        %source = OpTypePointer {space} %uint
        %local = OpTypePointer Workgroup %uint
        %event_type = OpTypeEvent
        %event_list = OpTypePointer Function %event_type
        %none = OpConstantNull %event_type
        %list = OpUndef %event_list
        %from = OpUndef %source
        %to = OpVariable %local Workgroup""",
        bits=32,
    )
    return assemble(text)


@pytest.mark.parametrize(
    "native, stay",
    [("OpGroupAsyncCopy", False), ("OpGroupWaitEvents", False), ("OpGroupAsyncCopy OpGroupWaitEvents", True)],
)
def test_a_copy_and_its_wait_stay_with_the_driver_together(tmp_path, native, stay):
    text, _ = linked(copying("CrossWorkgroup"), "--target", profile(tmp_path, f"native = {native}"))
    assert ("= OpGroupAsyncCopy" in text, "\nOpGroupWaitEvents" in text) == (stay, stay)


def test_a_wait_stays_for_a_copy_that_the_linker_cannot_make():
    done = try_link(copying("UniformConstant"), status=0)
    assert "\nOpGroupWaitEvents" in disassemble(done.stdout) and b"OpGroupWaitEvents on " in done.stderr

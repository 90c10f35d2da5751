"""What the fuzzers have found, each in its smallest form."""

import pytest
from linking import CLCSPV, extended_instructions, link, profile, run, try_link, validate

from tests.link.modules import calling, kernel


def test_a_key_too_far_from_its_equals_sign(tmp_path):
    """The line was split before the sign, and its second part went to a key that had never begun."""
    path = tmp_path / "profile.ini"
    path.write_text(f"[profile]\nbase{' x' * 20000} = cpu\n")
    assert b"profile.ini:2: expected [section] or key = value" in try_link(calling("exp"), path, status=1).stderr


def test_a_signed_type_is_not_taken_for_the_librarys():
    """The call had the signed type, and the function that it called the unsigned one."""
    body = "%c = OpUndef %char\n%n = OpExtInst %char %std popcount %c\n%y = OpFNegate %float %x"
    module = kernel(body, capabilities="OpCapability Int8", declarations="%char = OpTypeInt 8 1")
    done = try_link(module, status=0)
    assert done.stdout == module and b"popcount on other is left to the driver" in done.stderr


@pytest.mark.parametrize(
    ("name", "symbol", "result", "types"),
    [
        ("vloadn", "_Z6vload2mPU3AS1Kf", "%pair", "%size %bytes"),
        ("vstore_half", "_Z11vstore_halffmPU3AS1Dh", "%void", "%float %size %bytes"),
        ("sincos", "_Z6sincosDv2_fPU3AS1S_", "%pair", "%pair %bytes"),
        ("remquo", "_Z6remquoDv2_fS_PU3AS1Dv2_i", "%pair", "%pair %pair %bytes"),
    ],
)
def test_an_import_with_an_opaque_pointer_becomes_a_valid_instruction(name, symbol, result, types, tmp_path):
    """With opaque pointers, the translator declares each pointer of an import as one to bytes."""
    parameters = "\n".join(f"%a{at} = OpFunctionParameter {type}" for at, type in enumerate(types.split()))
    module = kernel(
        "%y = OpFNegate %float %x",
        capabilities="OpCapability Linkage\nOpCapability Int8\nOpCapability Int64",
        annotations=f'OpDecorate %f LinkageAttributes "{symbol}" Import',
        declarations=f"""
            %char = OpTypeInt 8 0
            %size = OpTypeInt 64 0
            %pair = OpTypeVector %float 2
            %bytes = OpTypePointer CrossWorkgroup %char
            %signature = OpTypeFunction {result} {types}
            %f = OpFunction {result} None %signature
            {parameters}
            OpFunctionEnd
        """,
    )
    assert extended_instructions(validate(link(module, profile(tmp_path, f"native = {name}")))) == {name}


def test_soft_double_meets_an_instruction_of_no_set():
    """An id need not be defined where an unknown instruction, here of opcode 18, may have done so."""
    extended = "!0x6000c %double %e %absent !15 %null"  # OpExtInst as words, which the assembler does not check
    body = f"%y = OpFNegate %float %x\n{extended}"
    declarations = "%double = OpTypeFloat 64\n%null = OpConstantNull %double\n!0x20012 %unknown"
    module = kernel(body, capabilities="OpCapability Float64", declarations=declarations)
    assert b"on a double" in run(CLCSPV, "link", "--soft-double", "-", "-o", "-", data=module, status=1).stderr

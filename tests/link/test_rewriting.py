"""What a link adds, merges and leaves alone."""

import re
import struct

import pytest
from linking import CLCSPV, capabilities, disassemble, extended_instructions, link, profile, run, try_link, validate
from modules import calling, kernel, library

VERSIONS = [f"1.{minor}" for minor in range(7)]
TABLE = """
    %two = OpConstant %uint 2
    %one = OpConstant %float 1
    %pair = OpTypeArray %float %two
    %values = OpConstantComposite %pair %one %one
    %pair_pointer = OpTypePointer UniformConstant %pair
    %element_pointer = OpTypePointer UniformConstant %float
    %table = OpVariable %pair_pointer UniformConstant %values
    %double = OpTypeFloat 64
"""
LOCAL_ID = """
    %ulong = OpTypeInt 64 0
    %ids = OpTypeVector %ulong 3
    %ids_pointer = OpTypePointer Input %ids
    %local_id = OpVariable %ids_pointer Input
"""
LOCAL_ID_ANNOTATION = "OpDecorate %local_id BuiltIn LocalInvocationId"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    bodies = {
        "exp": "%exp_y = OpFAdd %float %exp_x %one",
        "fabs": "%fabs_y = OpFNegate %float %fabs_x",
        "log": "%i = OpConvertFToU %uint %log_x\n%e = OpInBoundsAccessChain %element_pointer %table %i\n"
        "%log_y = OpLoad %float %e",
        "sin": "%d = OpFConvert %double %sin_x\n%sin_y = OpFConvert %float %d",
        "cos": "%v = OpLoad %ids %local_id\n%n = OpCompositeExtract %ulong %v 0\n%cos_y = OpConvertUToF %float %n",
        "tan": "%tan_y = OpExtInst %float %std exp %tan_x",
        "sinh": "%sinh_y = OpExtInst %float %std cosh %sinh_x",
        "cosh": "%cosh_y = OpFunctionCall %float %tanh %cosh_x",
        "tanh": "%tanh_y = OpExtInst %float %std sinh %tanh_x",
        "erf": "%erf_y = OpFunctionCall %float %missing %erf_x",
    }
    missing = "%missing = OpFunction %float None %unary\n%m = OpFunctionParameter %float\nOpFunctionEnd"
    annotations = f'{LOCAL_ID_ANNOTATION}\nOpDecorate %missing LinkageAttributes "nowhere" Import'
    return library(tmp_path_factory.mktemp("sample"), bodies, "sqrt:float", annotations, TABLE + LOCAL_ID + missing)


def words(module):
    return list(struct.unpack(f"<{len(module) // 4}I", module))


def pack(values, order="<"):
    return struct.pack(f"{order}{len(values)}I", *values)


def test_only_reached_code_is_copied_and_it_is_private(sample):
    text = disassemble(validate(link(calling("tan"), sample)))
    assert re.findall(r'OpName %\w+ "(\w+)"', text) == ["__clc_tan_float", "__clc_exp_float"]
    assert "Linkage" not in text and "OpExtInst %" not in text


def test_a_module_with_nothing_to_lower_is_unchanged(sample):
    assert link(calling("sqrt"), sample) == calling("sqrt")


def test_the_users_instructions_keep_their_ids(sample):
    module = calling("exp", annotations='OpName %y "result"')
    before, after = (disassemble(m, "--raw-id", "--no-header").splitlines() for m in (module, link(module, sample)))
    (changed,) = (line for line in before if line not in after)
    assert any(line.startswith(changed.partition("=")[0] + "= OpFunctionCall") for line in after)
    assert [line for line in after if line in before][: len(before) - 1] == [x for x in before if x != changed]


def test_an_unknown_instruction_stays_and_may_define_ids(sample):
    values = words(calling("exp"))
    unknown = [3 << 16 | 65000, values[3], 0xDEADBEEF]
    values[3] += 1
    at = values.index(1 << 16 | 253)
    linked = words(link(pack(values[:at] + unknown + values[at:]), sample))
    assert linked.count(unknown[1]) == 1
    assert pack(unknown) in pack(linked)


def test_types_and_constants_are_merged(sample):
    text = disassemble(validate(link(calling("exp", declarations="%mine = OpConstant %float 1"), sample)))
    assert text.count("OpTypeFloat") == text.count("OpConstant ") == 1


def test_only_needed_capabilities_are_added(sample):
    assert capabilities(link(calling("exp"), sample)) == {"Addresses", "Kernel"}
    assert capabilities(validate(link(calling("sin"), sample))) == {"Addresses", "Kernel", "Float64"}


@pytest.mark.parametrize("version", VERSIONS)
def test_the_version_stays_and_decides_the_interface(sample, version):
    body = "%t = OpExtInst %float %std log %x\n%y = OpExtInst %float %std cos %t"
    text = disassemble(validate(link(kernel(body, version), sample)))
    assert f"; Version: {version}" in text
    assert len(re.search(r'OpEntryPoint .*"k"(.*)', text)[1].split()) == (2 if version >= "1.4" else 1)


def test_a_builtin_variable_is_merged_and_listed(sample):
    parts = {"capabilities": "OpCapability Int64", "annotations": LOCAL_ID_ANNOTATION, "declarations": LOCAL_ID}
    text = disassemble(validate(link(calling("cos", **parts), sample)))
    assert text.count("OpVariable") == 1
    assert re.search(r'OpEntryPoint .*"k" %gl_LocalInvocationID\n', text)


def test_contraction_is_turned_off_only_where_arithmetic_is_reached(sample):
    other = "%other = OpFunction %void None %kernel_type\n%q = OpFunctionParameter %float_pointer\n%l = OpLabel\n"
    parts = {"modes": 'OpEntryPoint Kernel %other "other"', "declarations": other + "OpReturn\nOpFunctionEnd"}
    text = disassemble(validate(link(calling("tan", annotations='OpName %k "k"', **parts), sample)))
    assert re.findall(r"OpExecutionMode (.*)", text) == ["%k ContractionOff"]
    assert "ContractionOff" not in disassemble(link(calling("fabs"), sample))
    declared = calling("exp", modes="OpExecutionMode %k ContractionOff")
    assert disassemble(link(declared, sample)).count("ContractionOff") == 1


@pytest.mark.parametrize(
    "annotations",
    [
        "OpDecorate %y FPFastMathMode Fast",
        "OpDecorate %group FPFastMathMode Fast\n%group = OpDecorationGroup\nOpGroupDecorate %group %y",
    ],
)
def test_a_call_loses_the_decorations_of_arithmetic(sample, annotations):
    text = disassemble(validate(link(calling("exp", annotations=f'OpName %y "y"\n{annotations}'), sample)))
    assert not re.search(r"Decorate.* %y\b", text)


def test_a_cycle_is_reported_by_name_and_a_native_instruction_breaks_it(sample, tmp_path):
    message = try_link(calling("sinh"), sample, status=1).stderr.decode()
    assert "__clc_sinh -> __clc_cosh -> __clc_tanh -> __clc_sinh" in message
    assert extended_instructions(link(calling("sinh"), profile(tmp_path, "native = cosh", sample))) == {"cosh"}


def test_an_unresolved_import_of_the_library_is_named(sample):
    assert b"nowhere is imported" in try_link(calling("erf"), sample, status=1).stderr


def test_a_builtin_that_the_library_lacks_is_left_with_one_note(sample):
    module = kernel("%t = OpExtInst %float %std acos %x\n%y = OpExtInst %float %std acos %t")
    done = try_link(module, sample, status=0)
    assert done.stdout == module
    assert done.stderr.count(b"acos on float is left to the driver") == 1


def test_a_profile_chooses_by_type(sample, tmp_path):
    assert extended_instructions(link(calling("exp"), profile(tmp_path, "native = exp:float", sample))) == {"exp"}
    assert extended_instructions(link(calling("exp"), profile(tmp_path, "native = exp:half,double", sample))) == set()


def test_a_second_link_with_another_profile_keeps_names_unique(sample, tmp_path):
    body = "%t = OpExtInst %float %std tan %x\n%y = OpExtInst %float %std exp %t"
    module = kernel(body, annotations='OpName %x "__clc_exp_float"')
    first = link(module, profile(tmp_path, "native = tan", sample))
    names = re.findall(r'OpName %\w+ "(\w+)"', disassemble(validate(link(first, sample))))
    assert len(names) == len(set(names)) == 4


def test_either_byte_order_gives_the_same_module(sample):
    assert link(pack(words(calling("log")), ">"), sample) == link(calling("log"), sample)


@pytest.mark.parametrize("bound", [0x3FFFFF, 0xFFFFFFFF])
def test_a_huge_id_bound_changes_nothing(sample, bound):
    values = words(calling("log"))
    values[3] = bound
    assert link(pack(values), sample) == link(calling("log"), sample)


def importing(symbol):
    declaration = "%f = OpFunction %float None %unary\n%a = OpFunctionParameter %float\nOpFunctionEnd"
    annotations = f'OpName %f "{symbol}"\nOpName %a "a"\nOpDecorate %f LinkageAttributes "{symbol}" Import'
    parts = {"capabilities": "OpCapability Linkage", "annotations": annotations, "declarations": declaration}
    return kernel("%y = OpFunctionCall %float %f %x", **parts)


@pytest.mark.parametrize("symbol", ["_Z3expf", "_Z15__spirv_ocl_expf"])
def test_a_mangled_import_is_defined_under_a_reserved_name(sample, symbol):
    text = disassemble(validate(link(importing(symbol), sample)))
    assert symbol not in text and "OpFAdd" in text


def test_a_mangled_import_that_is_native_becomes_its_instruction(sample, tmp_path):
    linked = validate(link(importing("_Z3expf"), profile(tmp_path, "native = exp", sample)))
    assert extended_instructions(linked) == {"exp"}


@pytest.mark.parametrize("symbol", ["exp", "_Z4minef", "_Z3powf", "_Z99expf", "_Z"])
def test_other_imports_are_left(sample, symbol):
    done = run(CLCSPV, "link", "--create-library", "--target", sample, "-", "-o", "-", data=importing(symbol))
    assert done.stdout == importing(symbol)

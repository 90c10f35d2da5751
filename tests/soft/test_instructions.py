"""--soft-double on shaders' constant expressions, subgroups, float controls and newer extensions."""

import re

import numpy as np
import pytest

from tests.conftest import need_runtime
from tests.linking import CLCSPV, newest, run
from tests.soft.shaders import CARRIERS, SWITCH, assembled, case, compiled, driver_for, listing, refusal, softened
from tests.vulkan.shading import awkward_numbers, compute, launch, same_bits

SUBGROUPS = "".join(
    f"#extension GL_KHR_shader_subgroup_{name} : require\n"
    for name in ("vote", "ballot", "shuffle", "shuffle_relative", "quad")
)


def specialised(module, values):
    return newest("spirv-opt", "--set-spec-const-default-value", values, "-", "-o", "-", data=module)


def edited(text, **changes):
    """Each keyword is the result whose instruction is replaced."""
    for name, instruction in changes.items():
        text, count = re.subn(rf"^%{name} = .*", instruction, text, flags=re.M)
        assert count == 1
    return text


def test_a_float_specialisation_constant(tmp_path):
    module, driver = compiled(case("float-spec.comp").replace("binding = 1", "binding = 0")), driver_for(False)
    assert launch(driver, tmp_path, np.zeros(1), module, layer=[SWITCH])[0] == 2.5
    assert launch(driver, tmp_path, np.zeros(1), softened(module))[0] == 2.5
    assert launch(driver, tmp_path, np.zeros(1), specialised(softened(module), "0:0.1"))[0] == float(np.float32(0.1))


def test_expressions_of_specialisation_constants(tmp_path):
    head = """layout(constant_id = 0) const float F = 2.5; layout(constant_id = 1) const bool B = false;
        layout(constant_id = 3) const double D = 0.3lf;
        const double wide = F; const float narrow = float(D);
        double global = wide; double twice(double x) { return x * wide; }"""
    body = """if (i > 0) return; dvec3 three = dvec3(wide, D, 1); double x = wide;
        for (int n = 0; n < 2; n++) x = n > 0 ? twice(x) : three.y;
        v[1] = x; v[2] = narrow; v[3] = B ? wide : D; v[4] = three.zx.y; v[5] = global; v[6] = three[int(v[6])];"""
    module, data = compiled(compute(body, "double", head)), np.array([0.7, 0, 0, 0, 0, 0, 1])
    wanted = [0.7, 0.7 * 2.5, float(np.float32(0.7)), 0.7, 2.5, 2.5, 0.7]
    assert launch(driver_for(False), tmp_path, data, module, layer=[SWITCH], SPECIALISE="1")[0].tolist() == wanted
    linked = softened(compiled(compute(body, "double", head), "comp", "-gVS"), True)
    assert launch(driver_for(True), tmp_path, data, linked, SPECIALISE="1")[0].tolist() == wanted


@CARRIERS
@pytest.mark.parametrize("storage", ["Private", "Function"])
def test_an_expression_as_an_initialiser(storage, has_longs, tmp_path):
    variable = f"%own = OpVariable %to_own {storage} %k\n"
    text = edited(
        case("replicated.spvasm"),
        k=f"""%float = OpTypeFloat 32
            %scale = OpSpecConstant %float 2.5
            %wide = OpSpecConstantOp %double FConvert %scale
            %k = OpSpecConstantComposite %d2 %one %wide
            %to_own = OpTypePointer {storage} %d2
            {variable * (storage == "Private")}""",
        l=f"%l = OpLabel\n{variable * (storage == 'Function')}",
    )
    text = re.sub(r".*[Rr]eplicated.*\n", "", text).replace("OpStore %c %k", "OpCopyMemory %c %own")
    module = assembled(text.replace('"main" %v', '"main" %v' + " %own" * (storage == "Private")))
    assert launch(driver_for(has_longs), tmp_path, np.zeros(2), softened(module, has_longs))[0].tolist() == [1, 2.5]


@CARRIERS
def test_subgroups(has_longs, tmp_path):
    moves = ["subgroupShuffleXor(x, 1)", "subgroupQuadBroadcast(x, 2)", "subgroupShuffle(x, gl_SubgroupInvocationID)"]
    votes = "dvec2(subgroupAllEqual(x.x), subgroupAllEqual(x))"
    body = "dvec2 x = v[i];" + "".join(f"v[{64 * k} + i] = {call};" for k, call in enumerate([*moves, votes], 1))
    module = softened(compiled(compute(body, "dvec2", SUBGROUPS)), has_longs)
    assert not re.search(r"OpGroupNonUniform\w+ %(v\d)?ulong", listing(module))
    odd = np.arange(64) % 2
    for first, second, equal in [
        (np.where(odd, -0.0, 0), 0.1, [1, 1]),
        (0.1, 1 + odd * 2.0**-52, [1, 0]),
        (np.nan, 1, [0, 0]),
        (1 + odd, 1, [0, 0]),
    ]:
        data = np.zeros((5, 64, 2))
        data[0, :, 0], data[0, :, 1] = first, second
        got, _ = launch(driver_for(has_longs), tmp_path, data, module)
        sources = np.arange(64) ^ 1, np.arange(64) & ~3 | 2, np.arange(64)
        assert same_bits(got[1:4], data[0][np.array(sources)]).all() and (got[4] == equal).all()


def with_modes(module, *modes):
    head = "".join(f"OpCapability {mode.split()[0]}\n" for mode in modes)
    lines = "".join(f"OpExecutionMode %main {mode}\n" for mode in modes)
    return assembled(head + listing(module).replace("OpExecutionMode", lines + "OpExecutionMode", 1))


def towards_zero(x, real):
    with np.errstate(all="ignore"):
        nearest = x.astype(real)
        return np.where(abs(nearest) > abs(x), np.nextafter(nearest, real(0)), nearest)


def flushed(x):
    return np.where(abs(x) < np.finfo(x.dtype).tiny, np.copysign(x.dtype.type(0), x), x)


@CARRIERS
@pytest.mark.parametrize(
    "modes", [["RoundingModeRTZ"], ["DenormFlushToZero"], ["RoundingModeRTZ", "DenormFlushToZero"]]
)
def test_conversions_follow_the_float_controls(modes, has_longs, tmp_path):
    body = """dvec4 x = v[i]; v[i].xy = dvec2(packDouble2x32(floatBitsToUint(vec2(x.xy))),
        uintBitsToFloat(unpackDouble2x32(x.z).x));"""
    module = softened(with_modes(compiled(compute(body, "dvec4")), *(f"{mode} 32" for mode in modes)), has_longs)
    data = awkward_numbers(np.float64, (256, 4))
    data[:64, 1] = np.random.default_rng(1).uniform(-3e-38, 3e-38, 64)
    floats = awkward_numbers(np.float32, (256, 2))
    data[:, 2] = floats.view(np.float64)[:, 0]
    # The drivers do not offer these modes, and the integer code that serves them needs none.
    plain = assembled(re.sub(rf".*({'|'.join(modes)}).*\n", "", listing(module)))
    got, _ = launch(driver_for(has_longs), tmp_path, data, plain, items=256)
    flush = flushed if "DenormFlushToZero" in modes else np.asarray
    with np.errstate(all="ignore"):
        narrow = towards_zero(data[:, :2], np.float32) if "RoundingModeRTZ" in modes else data[:, :2].astype(np.float32)
        assert same_bits(got[:, :1].copy().view(np.float32), flush(narrow)).all()
        assert same_bits(got[:, 1], flush(floats[:, 0]).astype(np.float64)).all()


@pytest.mark.parametrize("mode", ["RoundingModeRTZ", "RoundingModeRTE"])
def test_a_half_is_rounded_once_in_its_own_mode(mode, tmp_path):
    head = "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require"
    module = compiled(compute("v[i] = packDouble2x32(uvec2(packFloat2x16(f16vec2(v[i], 0)), 0));", "double", head))
    halves = np.random.default_rng(2).uniform(-9, 9, 64).astype(np.float16)
    steps = np.spacing(halves).astype(np.float64) * np.resize([0.5 + 2.0**-30, 1 - 2.0**-30], 64)
    data = halves + np.copysign(steps, halves)
    got, _ = launch(need_runtime("lavapipe"), tmp_path, data, softened(with_modes(module, f"{mode} 16")))
    wanted = halves if mode == "RoundingModeRTZ" else data.astype(np.float16)
    assert got.view(np.float16)[::4].tolist() == wanted.tolist()


def test_a_conversion_to_another_encoding_is_named():
    module = compiled(compute("v[i] = float(bfloat16_t(v[i]));", "double", "#extension GL_EXT_bfloat16 : require"))
    assert "bfloat16" in refusal(module)


def test_entry_points_that_share_a_conversion_must_agree():
    module = compiled(compute("v[i] = narrow(v[i]);", "double", "float narrow(double x) { return float(x); }"))
    text = listing(with_modes(module, "RoundingModeRTZ 32"))
    entry, main = re.search("OpEntryPoint .*\n", text)[0], re.search(r"%main = .*?OpFunctionEnd\n", text, re.S)[0]
    own = "|".join(re.findall(r"^%(\w+) = ", main, re.M))
    text = text.replace(entry, entry + entry.replace("main", "main_2") + "OpExecutionMode %main_2 LocalSize 1 1 1\n")
    assert "different float controls" in refusal(assembled(text + re.sub(rf"%({own})\b", r"%\1_2", main)))


@CARRIERS
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"k": "%k = OpSpecConstantCompositeReplicateEXT %d2 %one"},
        {"k": "", "l": "%l = OpLabel\n%k = OpCompositeConstructReplicateEXT %d2 %one"},
    ],
    ids=["constant", "specialised", "instruction"],
)
def test_replicated_vectors(changes, has_longs, tmp_path):
    module = softened(assembled(edited(case("replicated.spvasm"), **changes)), has_longs)
    assert launch(need_runtime("lavapipe"), tmp_path, np.zeros(2), module)[0].tolist() == [1, 1]


@CARRIERS
@pytest.mark.parametrize("opcode", ["OpConstantCompositeReplicateEXT", "OpCompositeConstructReplicateEXT"])
def test_replicated_arrays_and_structures(opcode, has_longs, tmp_path):
    made = f"%array = {opcode} %A %k\n%block = {opcode} %S %array\n"
    is_constant = "Constant" in opcode
    text = edited(
        case("replicated.spvasm"),
        B="%two = OpConstant %uint 2\n%A = OpTypeArray %d2 %two\n%S = OpTypeStruct %A %A\n%B = OpTypeStruct %S",
        q="%q = OpTypePointer StorageBuffer %S",
        main=made * is_constant + "%main = OpFunction %void None %fn",
    ).replace("OpStore %c %k", made * (not is_constant) + "OpStore %c %block")
    layout = "OpDecorate %A ArrayStride 16\nOpMemberDecorate %S 0 Offset 0\nOpMemberDecorate %S 1 Offset 48\n"
    module = assembled(text.replace("OpDecorate %B", layout + "OpDecorate %B"))
    got, _ = launch(need_runtime("lavapipe"), tmp_path, np.zeros(10), softened(module, has_longs))
    assert got.tolist() == [1, 1, 1, 1, 0, 0, 1, 1, 1, 1]


@CARRIERS
@pytest.mark.parametrize(
    "name, wanted", [("untyped", [1, *range(1, 12)]), ("untyped-parts", [0, 4, 2, 5, 4, 3, 1, 3, 3, 9, 10, 11])]
)
def test_untyped_pointers(name, wanted, has_longs, tmp_path):
    module = softened(assembled(case(f"{name}.spvasm")), has_longs)
    assert launch(need_runtime("lavapipe"), tmp_path, np.arange(12.0), module)[0].tolist() == wanted


@CARRIERS
def test_untyped_pointers_into_a_uniform_block(has_longs):
    text = case("untyped-parts.spvasm").replace("StorageBuffer", "Uniform").replace("RuntimeArray %d2", "Array %d2 %u2")
    assert "OpUntypedAccessChainKHR" in listing(
        softened(assembled(re.sub(r"OpStore.*|%(length|count) =.*", "", text)), has_longs)
    )


@CARRIERS
@pytest.mark.parametrize(
    "capability, extension, declaration, said",
    [
        ("LongVectorEXT", "EXT_long_vector", "OpTypeVector %double 5", "a vector of 5 doubles"),
        ("LongVectorEXT", "EXT_long_vector", "OpTypeVectorIdEXT %double %three", "on a double"),
        (
            "CooperativeMatrixKHR\nOpCapability VulkanMemoryModel",
            "KHR_cooperative_matrix",
            "OpTypeCooperativeMatrixKHR %double %three %three %three %zero",
            "on a double",
        ),
    ],
)
def test_a_type_without_a_new_form_is_refused(capability, extension, declaration, said, has_longs):
    text = edited(case("untyped.spvasm"), d2=f"%three = OpConstant %uint 3\n%t = {declaration}")
    text = text.replace("OpExtension", f'OpCapability {capability}\nOpExtension "SPV_{extension}"\nOpExtension')
    text = text.replace("GLSL450", "Vulkan" if "Vulkan" in capability else "GLSL450")
    assert said in refusal(assembled("OpCapability Int64\n" * has_longs + text))


def test_a_long_shader_is_rolled(tmp_path):
    steps = "".join(f"x = x * y + {k}.25lf; y = y * 0.125lf - x * 0.001lf; x = x * 0.01lf;" for k in range(14))
    body = f"""precise double x = v[i], y = 0.3lf; {steps} v[i] = x; atomicAdd(count, 1);
        for (int n = 0; n < 2; n++) {{ {steps} if (x > v[i]) break; }}
        switch (i % 3) {{ case 1: {steps} case 2: v[i + 64] = x; break; default: v[i + 64] = y; }}"""
    text, data = compute(body, "double", "shared int count;"), np.linspace(-2, 2, 128)
    plain, debugged = softened(compiled(text)), softened(compiled(text, "comp", "-gVS"))
    assert all(len(re.findall("OpFunctionCall .*soft_OpF", listing(each))) < 30 for each in (plain, debugged))
    wanted, _ = launch(need_runtime("lavapipe"), tmp_path, data, compiled(text))
    assert launch(need_runtime("swiftshader"), tmp_path, data, plain)[0].tolist() == wanted.tolist()


def test_a_structure_that_holds_itself_is_an_error():
    module = newest(
        "spirv-as", "-", "-o", "-", data=edited(case("untyped.spvasm"), B="%B = OpTypeStruct %d2 %B").encode()
    )
    assert b"not defined before it" in run(CLCSPV, "link", SWITCH, "-", "-o", "-", data=module, status=1).stderr

"""What `clcspv link` makes of shaders, without a device."""

import json
import re

import pytest
from linking import CLCSPV, assemble, capabilities, disassemble, newest, profile, run
from shading import compile_shader, compute, glsl_instructions, link_shader, valid_shader

from utils.library.targets import read_targets

MATH = "vec3 m(vec3 x) { ivec3 e; return mod(pow(x, sin(x)), refract(x, normalize(x), dot(x, x))) + frexp(x, e) * e; }"
RAYS = "#extension GL_EXT_ray_tracing : require"
MESH = "#extension GL_EXT_mesh_shader : require"
STAGES = {
    "vert": ("layout(location = 0) in vec3 a;", "gl_Position = vec4(m(a), 1);"),
    "tesc": ("layout(vertices = 3) out;", "gl_TessLevelOuter[0] = m(gl_in[0].gl_Position.xyz).x;"),
    "tese": ("layout(triangles) in;", "gl_Position = vec4(m(gl_TessCoord), 1);"),
    "geom": ("layout(points) in; layout(points, max_vertices = 1) out;",
             "gl_Position.xyz = m(gl_in[0].gl_Position.xyz);"),
    "frag": ("layout(location = 0) out vec3 c;", "c = m(dFdx(gl_FragCoord.xyz)); if (c.x < 0) discard;"),
    "task": (MESH, "EmitMeshTasksEXT(uint(m(vec3(gl_WorkGroupID)).x), 1, 1);"),
    "mesh": (f"{MESH}\nlayout(points, max_vertices = 1, max_primitives = 1) out;",
             "gl_MeshVerticesEXT[0].gl_Position.xyz = m(vec3(gl_WorkGroupID));"),
    "rgen": (f"{RAYS}\nlayout(binding = 0) buffer B {{ vec3 r; }};", "r = m(vec3(gl_LaunchIDEXT));"),
    "rahit": (RAYS, "if (m(gl_WorldRayOriginEXT).x > 0) ignoreIntersectionEXT; else terminateRayEXT;"),
    "rint": (RAYS, "reportIntersectionEXT(m(gl_WorldRayOriginEXT).x, 0);"),
}  # fmt: skip
EVERY_FLOAT = """vec3 a = v[i].xyz, b = v[i + 1].xyz, t; ivec3 e;
v[i].xyz = round(a) + roundEven(a) + trunc(a) + abs(a) + sign(a) + floor(a) + ceil(a) + fract(a) + radians(a)
    + degrees(a) + sin(a) + cos(a) + tan(a) + asin(a) + acos(a) + atan(a) + sinh(a) + cosh(a) + tanh(a) + asinh(a)
    + acosh(a) + atanh(a) + atan(a, b) + pow(a, b) + exp(a) + log(a) + exp2(a) + log2(a) + sqrt(a) + inversesqrt(a)
    + modf(a, t) + min(a, b) + max(a, b) + clamp(a, b, t) + mix(a, b, t) + step(a, b) + smoothstep(a, b, t)
    + fma(a, b, t) + frexp(a, e) + ldexp(a, e) + length(a) + distance(a, b) + cross(a, b) + normalize(a)
    + faceforward(a, b, t) + reflect(a, b) + refract(a, b, t.x) + mod(a, b) / dot(a, b) + vec3(isnan(a))
    + vec3(lessThan(a, b));"""


def simple(expression, element="float", head="", *options):
    return compile_shader(compute(f"v[i] = {expression};", element, head), "comp", *options)


def math_opcodes(module):
    """Those that are left outside the library's functions."""
    own = disassemble(module).partition("OpFunctionEnd")[0]
    return set(re.findall(r"Op(FAdd|FMul|FDiv|FMod|Dot|FConvert|VectorTimesScalar)\b", own))


@pytest.mark.parametrize("stage", STAGES)
def test_every_stage(stage):
    head, body = STAGES[stage]
    text = f"#version 460\n{head}\n{MATH}\nvoid main() {{ {body} }}"
    module = compile_shader(text, stage, "--target-env", "vulkan1.2", new=True)
    linked = link_shader(module, "--strict-arithmetic")
    assert not glsl_instructions(linked) and capabilities(linked) == capabilities(module)


@pytest.mark.parametrize("minor", range(7))
def test_float_needs_no_new_feature_in_any_version(minor):
    module = compile_shader(compute(EVERY_FLOAT, "vec4"), "comp", "--target-env", f"spirv1.{minor}")
    linked = link_shader(module, *["--strict-arithmetic"] * (minor % 2))
    assert linked[5] == minor and capabilities(linked) == {"Shader"}
    assert glsl_instructions(linked) == (set() if minor % 2 else {"Fma"})


@pytest.mark.parametrize("target", [target.name for target in read_targets()])
@pytest.mark.parametrize("switch", ["--no-correctly-rounded", "--correctly-rounded"])
def test_every_target(target, switch):
    linked = link_shader(compile_shader(compute(EVERY_FLOAT, "vec4")), f"--target={target}", switch)
    assert not {"Sin", "Pow", "Refract"} & glsl_instructions(linked) and b"OpenCL" not in linked
    assert "Float64" in capabilities(linked) or switch.startswith("--no")


def test_every_sum_and_product_is_exact():
    text = disassemble(link_shader(simple("exp(v[i]) * v[0]")), "--raw-id")
    own, _, library = text.partition("OpFunctionEnd")
    exact = set(re.findall(r"OpDecorate (%\d+) NoContraction", text))
    assert set(re.findall(r"(%\d+) = OpF(?:Add|Sub|Mul|Negate)", library)) == exact and len(exact) > 10
    assert "OpFMul" in own


def test_operators_are_strict_arithmetics():
    module = simple("mod(v[i] / v[0] * v[1].x, dot(v[0], v[1])) + vec2(dvec2(v[2]))", "vec2")
    assert math_opcodes(link_shader(module)) == {"FAdd", "FDiv", "FConvert", "VectorTimesScalar"}
    assert not math_opcodes(link_shader(module, "--strict-arithmetic"))


def test_relaxed_precision_stays_native_unless_strict():
    body = "mediump float m = v[i]; m = exp(m) / mod(m, 3.0); v[i] = sin(v[0]) + m;"
    module = compile_shader(compute(body).replace("460", "310 es"))
    linked = link_shader(module)
    assert glsl_instructions(linked) == {"Exp"} and math_opcodes(linked) == {"FAdd", "FDiv", "FMod"}
    linked = link_shader(module, "--strict-arithmetic")
    assert not glsl_instructions(linked) and not math_opcodes(linked) and "RelaxedPrecision" not in disassemble(linked)


def test_what_stays_the_drivers():
    call = "inverse(v[i]) * determinant(v[0]) + unpackHalf2x16(packUnorm4x8(v[1][0])).x + max(int(i), 3)"
    module = simple(call, "mat4")
    assert link_shader(module) == module and len(glsl_instructions(module)) == 5


def test_a_profile_chooses_and_checks(tmp_path):
    module = simple("exp(v[i]) + sin(v[i]) + reflect(v[i], v[0]) + modf(v[i], v[1]) + ldexp(v[i], 3)")
    native = profile(tmp_path, "native = exp:float OpDot modf ldexp")
    # glslang has written modf as Modf, and as ModfStruct.
    given = glsl_instructions(module)
    assert sorted(name.removesuffix("Struct") for name in given) == ["Exp", "Ldexp", "Modf", "Reflect", "Sin"]
    assert glsl_instructions(link_shader(module, f"--target={native}")) == given - {"Sin"}
    assert b"relaxed_sin" in link_shader(module, f"--target={profile(tmp_path, 'relaxed_math = yes')}")
    poor = profile(tmp_path, "[device]\npointer_bits = 32\ncapabilities = Shader Float64")
    link_shader(module, f"--target={poor}")
    said = run(CLCSPV, "link", f"--target={poor}", "-", "-o", "-", data=simple("sqrt(v[i])", "double"), status=1).stderr
    assert b"lacks the capability Int64, needed by sqrt on double in shader main" in said


def test_constants_and_debug_information_pass_through():
    head = "layout(constant_id = 7) const float k = 2.5;"
    module = compile_shader(compute("v[i] = pow(v[i], k);", "float", head), "comp", "-gVS", new=True)
    before, after = (disassemble(each, "--raw-id").splitlines() for each in (module, link_shader(module)))
    assert any("NonSemantic.Shader.DebugInfo" in line for line in before)
    assert [line.split()[0] for line in set(before) - set(after)].count(";") == len(set(before) - set(after)) - 1


def test_a_half_that_is_only_stored_is_left_alone():
    module = simple("float16_t(exp(float(v[i])))", "float16_t", "#extension GL_EXT_shader_16bit_storage : require")
    linked = link_shader(module, "--strict-arithmetic")
    assert capabilities(linked) == capabilities(module) and math_opcodes(linked) == {"FConvert"}


def test_an_integer_that_was_only_stored_gets_its_capability():
    head = "#extension GL_EXT_shader_16bit_storage : require\n"
    head += "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require"
    module = simple("uint16_t(uint(exp(float16_t(uint(v[i])))))", "uint16_t", head)
    assert capabilities(link_shader(module)) - capabilities(module) == {"Int16"}


def test_hlsl():
    text = "RWStructuredBuffer<float3> v; [numthreads(64, 1, 1)] void main(uint3 i : SV_DispatchThreadID) {"
    text += "float3 w; v[i.x] = fmod(v[0], v[1]) + lerp(rsqrt(v[0]), saturate(v[1]), modf(v[2], w)) + log10(w); }"
    assert not glsl_instructions(link_shader(compile_shader(text, "comp", "-D", "-e", "main")))


ASSEMBLY = """OpCapability Shader
OpCapability Int64
OpCapability Int16
{capabilities}
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
{modes}
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
%uint = OpTypeInt 32 0
%long = OpTypeInt 64 1
%short = OpTypeInt 16 1
%pair = OpTypeStruct %float %float
%place = OpTypePointer Function %int
%x = OpConstant %float 1.5
%far = OpConstant %long 4294967297
%near = OpConstant %short -3
%fast = OpConstant %uint 458767
%main = OpFunction %void None %signature
%entry = OpLabel
%e = OpVariable %place Function
{code}
OpReturn
OpFunctionEnd
"""


def assembled(code, capabilities="", modes=""):
    text = ASSEMBLY.format(code=code, capabilities=capabilities, modes=modes)
    return newest("spirv-as", "--target-env", "spv1.5", "-", "-o", "-", data=text.encode())


def test_the_forms_that_other_compilers_write():
    calls = ["%pair ModfStruct %x", "%float Frexp %x %e", "%float Ldexp %x %far", "%float Ldexp %x %near"]
    calls += ["%float NMin %x %x", "%float NClamp %x %x %x"]
    code = "\n".join(f"%r{i} = OpExtInst {call.replace(' ', ' %glsl ', 1)}" for i, call in enumerate(calls))
    linked = link_shader(valid_shader(assembled(f"{code}\n%rest = OpFRem %float %x %x")))
    assert not glsl_instructions(linked) and "OpFRem %" not in disassemble(linked)


def test_float_controls():
    exp = "%y = OpExtInst %float %glsl Exp %x\n%z = OpFMul %float %y %y"
    flushing = assembled(exp, "OpCapability DenormFlushToZero", "OpExecutionMode %main DenormFlushToZero 32")
    assert glsl_instructions(link_shader(flushing, notes="exp on float is left to the driver")) == {"Exp"}
    newer = 'OpCapability FloatControls2\nOpExtension "SPV_KHR_float_controls2"'
    fast = assembled(exp, newer, "OpExecutionModeId %main FPFastMathDefault %float %fast")
    for options in ([], ["--strict-arithmetic"]):
        text = newest("spirv-dis", "-", data=link_shader(fast, *options)).decode()
        assert "FPFastMathMode None" in text and "NoContraction" not in text


@pytest.mark.parametrize(
    "call, said",
    [
        ("%float %glsl Ldexp %x %x", "Ldexp has operands of the wrong types"),
        ("%float %glsl Reflect %x %far", "Reflect has operands of the wrong types"),
        ("%float %glsl ModfStruct %x", "ModfStruct has operands of the wrong types"),
    ],
)
def test_a_malformed_call_is_named(call, said):
    assert (
        said in run(CLCSPV, "link", "-", "-o", "-", data=assembled(f"%y = OpExtInst {call}"), status=1).stderr.decode()
    )


def test_a_loop_with_two_heads_is_refused():
    text = ASSEMBLY.format(capabilities="", modes='OpName %main "__clc_forged"', code="""
        OpBranchConditional %yes %one %two
        %one = OpLabel
        OpBranch %two
        %two = OpLabel
        OpBranchConditional %yes %one %end
        %end = OpLabel""").replace("%x =", "%bool = OpTypeBool\n%yes = OpConstantTrue %bool\n%x =")  # fmt: skip
    assert b"no single head" in run(CLCSPV, "link", "-", "-o", "-", data=assemble(text), status=1).stderr


def test_what_is_for_kernels_only_says_so(tmp_path):
    (tmp_path / "a.spv").write_bytes(simple("exp(v[i])"))
    assert b"cannot be joined" in run(CLCSPV, "link", *[tmp_path / "a.spv"] * 2, "-o", "-", status=1).stderr
    assert b"Vulkan" in run(CLCSPV, "compile", "--emit=llvm", tmp_path / "a.spv", "-o", "-", status=1).stderr


def test_info():
    module = simple("exp(v[i]) + determinant(mat2(k))", "float", "layout(constant_id = 7) const float k = 2.5;")
    before, after = (
        json.loads(run(CLCSPV, "info", "--json", "-", data=m).stdout) for m in (module, link_shader(module))
    )
    assert (before["builtins"], before["linked_builtins"]) == (["Determinant", "Exp"], [])
    assert (after["builtins"], after["linked_builtins"]) == (["Determinant"], ["exp"])
    assert after["shader"] and after["spec_constants"][0]["id"] == 7
    assert after["kernels"] == [
        {"name": "main", "stage": "GLCompute", "required_work_group_size": [64, 1, 1], "arguments": []}
    ]
    assert b"GLCompute shader main" in run(CLCSPV, "info", "-", data=module).stdout


def test_a_forged_builtin_with_endless_blocks_is_refused():
    blocks = "".join(f"OpBranch %b{i}\n%b{i} = OpLabel\n" for i in range(100000))
    text = ASSEMBLY.format(capabilities="", modes='OpName %main "__clc_forged"', code=blocks)
    assert b"as no builtin does" in run(CLCSPV, "link", "-", "-o", "-", data=assemble(text), status=1).stderr


def test_many_calls_share_one_copy():
    calls = "".join(f"%y{i} = OpExtInst %pair %glsl ModfStruct %x\n" for i in range(50000))
    module = assemble(ASSEMBLY.format(capabilities="", modes="", code=calls))
    assert len(run(CLCSPV, "link", "-", "-o", "-", data=module).stdout) < 5 * len(module)

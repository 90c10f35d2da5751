"""SPV_EXT_long_vector. No driver here has it, so a linked shader runs with arrays in the place of its vectors."""

import re

import numpy as np
import pytest
from linking import CLCSPV, newest, run
from shading import compile_shader, compute, launch, link_shader

from tests.conftest import need_runtime

SHADER = """OpCapability Shader
OpCapability LongVectorEXT
OpExtension "SPV_EXT_long_vector"
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %data
OpExecutionMode %main LocalSize 1 1 1
{decorations}
OpDecorate %floats ArrayStride 4
OpDecorate %block Block
OpMemberDecorate %block 0 Offset 0
OpDecorate %data DescriptorSet 0
OpDecorate %data Binding 0
%void = OpTypeVoid
%signature = OpTypeFunction %void
%float = OpTypeFloat 32
%int = OpTypeInt 32 1
{numbers}
%open = OpSpecConstant %int 5
%five = {five}
%ints = OpTypeVector %int 5
%pair = OpTypeStruct %five %ints
%local = OpTypePointer Function %five
%half = OpConstant %float 0.5
%floats = OpTypeRuntimeArray %float
%block = OpTypeStruct %floats
%buffer = OpTypePointer StorageBuffer %block
%place = OpTypePointer StorageBuffer %float
%data = OpVariable %buffer StorageBuffer
%main = OpFunction %void None %signature
%entry = OpLabel
%whole = OpVariable %local Function
{loads}
%a = OpCompositeConstruct %five %v0 %v1 %v2 %v3 %v4
%b = OpCompositeConstruct %five %v5 %v6 %v7 %v8 %v9
{code}
{stores}
OpReturn
OpFunctionEnd
"""
DATA = np.array([1.25, -2.5, 30.1, 0.7, 5.5, 0.3, 0.1, -0.4, 0.6, 0.2], np.float32)
A, B = DATA[:5], DATA[5:]


def shader(code, five="OpTypeVector %float 5", decorations=""):
    """`code` makes %y from %a and %b."""
    text = SHADER.format(
        numbers="\n".join(f"%n{i} = OpConstant %int {i}" for i in range(10)),
        five=five,
        decorations=decorations,
        loads="\n".join(
            f"%p{i} = OpAccessChain %place %data %n0 %n{i}\n%v{i} = OpLoad %float %p{i}" for i in range(10)
        ),
        code=code,
        stores="\n".join(f"%y{i} = OpCompositeExtract %float %y {i}\nOpStore %p{i} %y{i}" for i in range(5)),
    )
    return newest("spirv-as", "--target-env", "spv1.5", "-", "-o", "-", data=text.encode())


def result(folder, module, *options):
    text = newest("spirv-dis", "--raw-id", "-", data=link_shader(module, *options)).decode()
    five = re.search(r"(%\d+) = OpConstant %\d+ 5\n", text)[1]
    text = re.sub(r"OpTypeVector(?:IdEXT)? (%\d+) (5|%\d+)\n", rf"OpTypeArray \1 {five}\n", text)
    text = re.sub(r".*(LongVectorEXT|SPV_EXT_long_vector).*\n", "", text)
    plain = newest("spirv-as", "--target-env", "spv1.5", "-", "-o", "-", data=text.encode())
    newest("spirv-val", "-", data=plain)
    return launch(need_runtime("lavapipe"), folder, DATA, plain)[0][:5]


def dot(a, b):
    return np.add.accumulate(a * b)[-1]


def refracted(eta):
    c = dot(B, A)
    return eta * A - (eta * c + np.sqrt(np.float32(1) - eta * eta * (np.float32(1) - c * c))) * B


SPLAT = "\n%y = OpCompositeConstruct %five %s %s %s %s %s"


@pytest.mark.parametrize(
    "code, expected",
    [
        ("%s = OpDot %float %a %b" + SPLAT, dot(A, B)),
        ("%s = OpExtInst %float %glsl Distance %a %b" + SPLAT, np.sqrt(dot(A - B, A - B))),
        ("%y = OpExtInst %five %glsl Normalize %a", A / np.sqrt(dot(A, A))),
        ("%y = OpExtInst %five %glsl Reflect %a %b", A - (dot(B, A) + dot(B, A)) * B),
        ("%y = OpExtInst %five %glsl Refract %a %b %half", refracted(np.float32(0.5))),
        ("%y = OpExtInst %five %glsl FaceForward %b %a %a", -B),
        ("%y = OpExtInst %five %glsl Fract %a", A - np.floor(A)),
        ("%y = OpExtInst %five %glsl FMix %a %b %b", A * (1 - B) + B * B),
        ("%f = OpExtInst %five %glsl Modf %a %whole\n%y = OpLoad %five %whole", np.trunc(A)),
        ("%f = OpExtInst %pair %glsl FrexpStruct %a\n%y = OpCompositeExtract %five %f 0", np.frexp(A)[0]),
        ("%q = OpFDiv %five %a %b\n%y = OpVectorTimesScalar %five %q %half", A / B / 2),
    ],
)
def test_formulas_pairs_and_operators(code, expected, tmp_path):
    assert (result(tmp_path, shader(code), "--strict-arithmetic") == expected).all()


@pytest.mark.parametrize("five", ["OpTypeVector %float 5", "OpTypeVectorIdEXT %float %n5"])
def test_each_lane_has_the_scalar_functions_bits(five, tmp_path):
    scalar = link_shader(compile_shader(compute("if (i < 5) v[i] = sin(v[i]);")))
    expected = launch(need_runtime("lavapipe"), tmp_path, DATA, scalar)[0][:5]
    assert (result(tmp_path, shader("%y = OpExtInst %five %glsl Sin %a", five)) == expected).all()


@pytest.mark.parametrize("options", [[], ["--correctly-rounded"]])
@pytest.mark.parametrize("five", ["OpTypeVector %float 5", "OpTypeVectorIdEXT %float %n5"])
def test_formulas_without_strict_arithmetic(five, options, tmp_path):
    code = "%r = OpExtInst %five %glsl Refract %a %b %half\n%s = OpExtInst %float %glsl Length %r" + SPLAT
    ray = refracted(np.float32(0.5))
    assert (result(tmp_path, shader(code, five), *options) == np.sqrt(dot(ray, ray))).all()


def test_conversions_saturate_and_give_no_negative_zero(tmp_path):
    code = """%zero = OpFSub %five %a %a
%odd = OpFDiv %five %a %zero
%some = OpCompositeInsert %five %v7 %odd 2
%i = OpConvertFToS %ints %some
%y = OpConvertSToF %five %i"""
    got = result(tmp_path, shader(code), "--strict-arithmetic")
    assert got.tobytes() == np.array([2**31, -(2**31), 0, 2**31, 2**31], np.float32).tobytes()


@pytest.mark.parametrize("code", ["%y = OpExtInst %five %glsl Sin %a", "%y = OpExtInst %five %glsl Normalize %a"])
def test_strict_arithmetic_drops_relaxed_precision(code):
    relaxed = shader(code, decorations="OpDecorate %y RelaxedPrecision")
    assert link_shader(relaxed) == relaxed
    # The assembler numbers ids by their first mention.
    exact = shader(code, decorations="OpDecorate %y NoContraction")
    assert link_shader(relaxed, "--strict-arithmetic") == link_shader(exact, "--strict-arithmetic")


@pytest.mark.parametrize(
    "name, code",
    [
        ("Sin", "%y = OpExtInst %five %glsl Sin %a"),
        ("Fract", "%y = OpExtInst %five %glsl Fract %a"),
        ("Reflect", "%y = OpExtInst %five %glsl Reflect %a %b"),
        ("OpDot", "%s = OpDot %float %a %b" + SPLAT),
    ],
)
def test_an_open_number_of_lanes_gets_a_note(name, code):
    said = run(CLCSPV, "link", "-", "-o", "-", data=shader(code, "OpTypeVectorIdEXT %float %open")).stderr.decode()
    assert f"note: {name} on a long vector stays the driver's: its number of lanes is a specialisation constant" in said

"""Writes a call of builtins as a compute shader, in SPIR-V's assembly. The linker takes OpenCL.std in a shader too."""

from utils.cost.subjects import Call

SAME_NAMES = "acos acosh asin asinh atan atan2 atanh cos cosh exp exp2 log log2 pow sin sinh sqrt tan tanh"
GLSL_NAMES = {name: name.title() for name in SAME_NAMES.split()} | {"rsqrt": "InverseSqrt"}
"""The functions that GLSL has too, in half and float."""
BITS = {"char": 8, "short": 16, "int": 32, "long": 64, "half": 16, "float": 32, "double": 64}
WIDER = {"char": "short", "short": "int", "int": "long"}
FLOATING = ("half", "float", "double")

HEAD = """\
OpCapability Shader
OpCapability Int8
OpCapability Int16
OpCapability Int64
OpCapability Float16
OpCapability Float64
OpCapability StorageBuffer8BitAccess
OpCapability StorageBuffer16BitAccess
OpExtension "SPV_KHR_8bit_storage"
%set = OpExtInstImport "{instructions}"
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main" %id
OpExecutionMode %main LocalSize 64 1 1
OpDecorate %id BuiltIn LocalInvocationIndex
"""


def element(call: Call, letter: str) -> str:
    return call.type_of(letter).lstrip("u")


def declarations(call: Call) -> list[str]:
    """Each operand is an array of 4,096 elements in one buffer."""
    kinds = [element(call, letter) for letter in call.letters]
    lines = ["OpDecorate %buffer DescriptorSet 0", "OpDecorate %buffer Binding 0", "OpDecorate %block Block"]
    for index, kind in enumerate(kinds):
        size = BITS[kind.rstrip("4")] // 8 * (4 if kind.endswith("4") else 1)
        lines += [
            f"OpDecorate %array{index} ArrayStride {size}",
            f"OpMemberDecorate %block {index} Offset {index << 17}",
        ]
    for kind, bits in BITS.items():
        lines.append(f"%{kind} = OpTypeFloat {bits}" if kind in FLOATING else f"%{kind} = OpTypeInt {bits} 0")
    lines += [f"%{kind}4 = OpTypeVector %{kind} 4" for kind in FLOATING]
    lines += [
        "%length = OpConstant %int 4096",
        *(f"%{number} = OpConstant %int {number - 1}" for number in range(1, 65)),
    ]
    for index, kind in enumerate(kinds):
        lines += [f"%array{index} = OpTypeArray %{kind} %length", f"%in{index} = OpTypePointer StorageBuffer %{kind}"]
    return [
        *lines,
        f"%block = OpTypeStruct {' '.join(f'%array{index}' for index in range(len(kinds)))}",
        "%to_block = OpTypePointer StorageBuffer %block",
        "%buffer = OpVariable %to_block StorageBuffer",
        "%to_id = OpTypePointer Input %int",
        "%id = OpVariable %to_id Input",
        f"%to_second = OpTypePointer Function %{kinds[-2]}",
        "%void = OpTypeVoid",
        "%signature = OpTypeFunction %void",
    ]


def results(call: Call, for_glsl: bool) -> list[str]:
    """Defines %y0 and so on, one for each builtin; a frame passes on its first operand."""
    kind = element(call, call.letters[-1])
    if not call.builtins:
        first = element(call, call.letters[0])
        return [
            f"%y0 = OpCopyObject %{kind} %x0" if first == kind else f"%y0 = OpLoad %{kind} %p{len(call.letters) - 1}"
        ]
    lines = []
    for place, builtin in enumerate(call.builtins):
        operands = " ".join("%second" if "*" in letter else f"%x{i}" for i, letter in enumerate(builtin.arguments))
        instruction = f"%set {GLSL_NAMES[builtin.name] if for_glsl else builtin.name} {operands}"
        if builtin.result == "w":
            lines.append(f"%w{place} = OpExtInst %{WIDER[kind]} {instruction}")
            lines.append(f"%y{place} = OpUConvert %{kind} %w{place}")
        else:
            lines.append(f"%y{place} = OpExtInst %{kind} {instruction}")
    return lines


def shader_text(call: Call, for_glsl: bool) -> str:
    last = len(call.letters) - 1
    lines = ["%main = OpFunction %void None %signature", "%start = OpLabel", "%second = OpVariable %to_second Function"]
    lines += ["%i = OpLoad %int %id", *(f"%p{i} = OpAccessChain %in{i} %buffer %{i + 1} %i" for i in range(last + 1))]
    lines += [f"%x{i} = OpLoad %{element(call, call.letters[i])} %p{i}" for i in call.inputs]
    lines += [*results(call, for_glsl), f"OpStore %p{last} %y0"]
    for place in range(1, len(call.builtins)):
        lines += [f"%r{place} = OpIMul %int %{place + 1} %64", f"%i{place} = OpIAdd %int %i %r{place}"]
        lines += [f"%q{place} = OpAccessChain %in{last} %buffer %{last + 1} %i{place}", f"OpStore %q{place} %y{place}"]
    if "*" in call.letters[-2]:
        lines += [f"%other = OpLoad %{element(call, call.letters[-2])} %second", f"OpStore %p{last - 1} %other"]
    head = HEAD.format(instructions="GLSL.std.450" if for_glsl else "OpenCL.std")
    return head + "\n".join([*declarations(call), *lines, "OpReturn", "OpFunctionEnd", ""])

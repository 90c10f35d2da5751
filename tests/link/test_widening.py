"""The vector forms that the linker makes, run on real devices, from a library with one function of each shape."""

import re
from pathlib import Path

import numpy as np
import pytest
from linking import assemble, compile_and_link, disassemble, extended_instructions, need_tool, profile, run, validate
from remote_device import RemoteDevice

WIDTHS = (1, 2, 3, 4, 8, 16)
EXPECTED = {
    "exp(x)": lambda x: np.where(x > 5, x // 2, 3 * x),
    "log(x)": lambda x: (x % 8) ** 2 + x,
    "sin(x)": lambda x: np.where(x > 20, x - 1000, x + 1),
    "fmod(x, 7.0f)": lambda x: x % 7 + 100 * (x // 7),
    "cos(x)": lambda x: np.where(x > 4, (x - 2) % 3 + 2, x),
    "tan(x)": lambda x: np.where(x > 3, (x - 1) % 3 + 2, x + 1) + x,
    "frexp(x, &n)": lambda x: 2 * (x + 2),
    "(frexp(x, &n), CONVERT(n))": lambda x: np.where(x % 2, x // 4, x % 4),
    "cbrt(x)": lambda x: x * x + 8,
    "erf(x)": lambda x: 0 * x + 2,
}


def source(widths=WIDTHS, calls=tuple(EXPECTED)):
    text = ""
    for width in widths:
        n = str(width) if width > 1 else ""
        lanes = [f".s{lane:x}" if n else "" for lane in range(width)]
        body = f"size_t i = get_global_id(0) * {width}; float{n} x, y; int{n} n;"
        body += "".join(f"x{lane} = in[i + {at}];" for at, lane in enumerate(lanes))
        for row, call in enumerate(calls):
            body += f"y = {call.replace('CONVERT', f'convert_float{n}')};"
            body += "".join(f"out[(i + {at}) * {len(calls)} + {row}] = y{lane};" for at, lane in enumerate(lanes))
        text += f"kernel void width{width}(global float *in, global float *out) {{ {body} }}\n"
    return text.replace("7.0f", "(__typeof__(x))7.0f")


def library_module(vectors="wide", kernels=""):
    version = need_tool("llvm-spirv-15", "llvm-spirv-19").rpartition("-")[2]
    flags = "-x cl -cl-std=CL2.0 -ffp-contract=off -O2 -Xclang -disable-llvm-passes -emit-llvm -c - -o -"
    text = Path(__file__).with_name("widening.cl").read_text() + kernels
    code = run(need_tool(f"clang-{version}"), "--target=spir64", *flags.split(), data=text.encode()).stdout
    code = run(need_tool(f"opt-{version}"), "-passes=sroa,simplifycfg", data=code).stdout
    code = run(need_tool(f"llvm-spirv-{version}"), "--spirv-max-version=1.0", "-", "-o", "-", data=code).stdout
    text = re.sub(r"OpLifetimeSt.*", "", disassemble(code, "--raw-id"))
    properties = f'OpSourceExtension "clcspv.target=sample"\nOpSourceExtension "clcspv.vectors={vectors}"'
    return assemble(re.sub(r"OpSource .*", properties, text))


@pytest.fixture(scope="module")
def targets(tmp_path_factory):
    """The library as a target of each kind of vectors."""
    folders = {vectors: tmp_path_factory.mktemp(vectors) for vectors in ("wide", "lanes")}
    for vectors, folder in folders.items():
        (folder / "spirv64.spv").write_bytes(library_module(vectors))
    return folders


@pytest.mark.parametrize("vectors", ["wide", "lanes"])
def test_every_lane_gets_the_scalar_result(targets, runtime, vectors):
    # Clover takes long over many copies of a loop.
    widths = WIDTHS[:3] if (runtime.name, vectors) == ("clover", "lanes") else WIDTHS
    device = RemoteDevice(runtime)
    device.load(validate(compile_and_link(source(widths), target=targets[vectors])))
    # First vectors in which no lane is rare, then ones whose lanes differ.
    x = np.concatenate([np.arange(96) % 4, np.random.default_rng(1).integers(0, 40, 480)])
    expected = np.stack([function(x) for function in EXPECTED.values()], axis=1)
    for width in widths:
        _, out = device.run(f"width{width}", len(x) // width, x.astype("f4"), np.zeros(expected.shape, "f4"))
        np.testing.assert_array_equal(out, expected, f"width {width}")
    device.close()


def linked_text(target, call, *options):
    return disassemble(compile_and_link(source([8], [call]), *options, target=target))


def test_uniform_code_becomes_vector_instructions(targets):
    text = linked_text(targets["wide"], "sin(x)")
    assert "OpFAdd %v8float" in text
    assert text.count("OpBranchConditional") == 1
    assert "any_lane" not in text


def test_a_slow_path_stays_one_scalar_function_that_is_not_inlined(targets):
    text = linked_text(targets["wide"], "sin(x)")
    assert text.count("OpFunction %float DontInline") == 1
    assert text.count("OpFunctionCall %float %__clc_rare") == 8


@pytest.mark.parametrize(("vectors", "call"), [("wide", "cos(x)"), ("lanes", "exp(x)")])
def test_what_is_not_widened_is_called_for_each_lane(targets, vectors, call):
    assert linked_text(targets[vectors], call).count(f"OpFunctionCall %float %__clc_{call[:3]}_float ") == 8


def test_a_native_instruction_of_the_library_is_widened(targets, tmp_path):
    target = profile(tmp_path, "native = sqrt:float OpAny", base=targets["wide"])
    assert re.search(r"OpExtInst %v8float %\w+ sqrt", linked_text(target, "cbrt(x)"))
    assert "OpAny" in linked_text(target, "sin(x)")
    assert extended_instructions(compile_and_link(source([8], ["cbrt(x)"]), target=targets["wide"])) == set()


def test_relaxed_math_prefers_the_relaxed_export_where_there_is_one(targets):
    call = "exp(x) + log(x)"
    relaxed = linked_text(targets["wide"], call, "-cl-fast-relaxed-math")
    assert "__clc_relaxed_exp" in relaxed and "__clc_exp" not in relaxed and "__clc_log" in relaxed
    assert "relaxed" not in linked_text(targets["wide"], call)

"""A linked shader gives OpenCL's bits on every driver, and GLSL's formula where OpenCL has no such function."""

import itertools

import numpy as np
import pytest
from linking import compile_and_link
from remote_device import RemoteDevice
from shading import awkward_numbers, compile_shader, compute, glsl_instructions, launch, link_shader, same_bits

from tests.common.ulp import measure, within_bounds
from tests.conftest import need_runtime
from utils.suite.proofs import DIGEST_INPUTS
from utils.suite.running import ANY_RUNTIME, read_digests

ITEMS = 1024
ALIKE = "trunc(a) floor(a) ceil(a) sign(a) sqrt(a) step(a,b) fma(a,b,c)"
STRICT = ["--strict-arithmetic", "--no-flush-subnormals"]
UP_TO_32 = "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2"
# In GLSL and in OpenCL C, on vectors of type T. W has their lanes in int.
CALLS = [
    *((call, call) for call in ALIKE.split()),
    ("round(a)", "rint(a)"),
    ("roundEven(a)", "rint(a)"),
    ("abs(a)", "fabs(a)"),
    ("inversesqrt(a)", "rsqrt(a)"),
    ("min(a, b)", "MIN(a, b)"),
    ("max(a, b)", "MAX(a, b)"),
    ("clamp(a, b, c)", "MIN(MAX(a, b), c)"),
    ("ldexp(a, (W(i) * W(1, 3, 5, 7)) % 700 - 350)", "ldexp(a, ((W)(i) * (W)(1, 3, 5, 7)) % 700 - 350)"),
    ("modf(a, t)", "modf(a, &t)"),
    ("t", "t"),
    ("frexp(a, w)", "frexp(a, &w)"),
    ("T(w)", "CONVERT(w)"),
    ("T(ivec4(isnan(a)) + 2 * ivec4(isinf(a)))", "CONVERT(-convert_int4(isnan(a)) - 2 * convert_int4(isinf(a)))"),
]
NARROW_CALLS = [(f"{name}(a)",) * 2 for name in UP_TO_32.split()] + [("atan(a,b)", "atan2(a,b)"), ("pow(a,b)",) * 2]
# The formulas that --correctly-rounded makes functions.
ROUNDED_CALLS = [
    *((call, call) for call in ("mix(a,b,c)", "smoothstep(a,b,c)", "normalize(a)")),
    ("T(length(a), distance(a, b), 0, length(a.x))", "(T)(length(a), distance(a, b), 0, length(a.x))"),
    ("T(cross(a.xyz, b.xyz), normalize(c.x))", "(T)(cross(a.xyz, b.xyz), normalize(c.x))"),
]
NARROW_ROUNDED_CALLS = [("radians(a)",) * 2, ("degrees(a)",) * 2]
TYPES = {"float": (np.float32, "vec4"), "double": (np.float64, "dvec4"), "half": (np.float16, "f16vec4")}


def statements(calls, stored="{}"):
    row = 3 + len(calls)
    loads = "".join(f"T {name} = T_OF(v[i * {row} + {k}]);" for k, name in enumerate("abc"))
    return f"T t; W w; {loads}" + "".join(f"v[i * {row} + {k}] = {stored.format(c)};" for k, c in enumerate(calls, 3))


def shader_of(calls, type_name):
    """A half is stored as a pair in a word, which needs no feature."""
    head = f"#define T {TYPES[type_name][1]}\n#define W ivec4\n"
    if type_name != "half":
        return compile_shader(compute(statements(calls), "T", f"{head}#define T_OF"))
    head += "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n"
    head += "#define T_OF(p) T(unpackFloat2x16(p.x), unpackFloat2x16(p.y))\n"
    head += "uvec2 pair(T h) { return uvec2(packFloat2x16(h.xy), packFloat2x16(h.zw)); }"
    return compile_shader(compute(statements(calls, "pair({})"), "uvec2", head))


def kernel_of(calls, type_name):
    head = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#define T_OF\n#define W int4\n"
    head += f"#define T {type_name}4\n#define CONVERT convert_{type_name}4\n"
    # A shader puts -0 below +0.
    head += "#define MIN(a, b) (a == (T)0 & b == (T)0 ? -(-a - b) : fmin(a, b))\n"
    head += "#define MAX(a, b) (a == (T)0 & b == (T)0 ? a + b : fmax(a, b))\n"
    return f"{head}kernel void k(global T *v) {{ int i = get_global_id(0); {statements(calls)} }}"


def need_type(driver, type_name):
    if driver.name == "swiftshader" and type_name != "float":
        pytest.skip(f"SwiftShader has no {type_name}")


def differences(got, wanted, calls):
    wrong = np.argwhere(~same_bits(got, wanted))
    return {calls[k - 3]: (*got[i, :3, lane], got[i, k, lane], wanted[i, k, lane]) for i, k, lane in wrong}


@pytest.fixture(scope="module", params=list(itertools.product(TYPES, ["functions", "rounded"])), ids="-".join)
def opencl_results(request):
    type_name, kind = request.param
    calls, narrow = (CALLS, NARROW_CALLS) if kind == "functions" else (ROUNDED_CALLS, NARROW_ROUNDED_CALLS)
    options = STRICT if kind == "functions" else ["--correctly-rounded"]
    glsl, opencl = zip(*calls, *(narrow if type_name != "double" else []), strict=True)
    data = awkward_numbers(TYPES[type_name][0], (ITEMS, 3 + len(glsl), 4))
    with RemoteDevice(need_runtime("intel")) as device:
        device.load(compile_and_link(kernel_of(opencl, type_name), *options))
        return type_name, options, glsl, data, device.run("k", ITEMS, data)[0].reshape(data.shape)


def test_every_instruction_gives_opencls_bits(opencl_results, vulkan_driver, tmp_path):
    type_name, options, calls, data, wanted = opencl_results
    need_type(vulkan_driver, type_name)
    linked = link_shader(shader_of(calls, type_name), *options)
    assert not glsl_instructions(linked)
    assert not differences(launch(vulkan_driver, tmp_path, data, linked, items=ITEMS)[0], wanted, calls)


def dot(a, b):
    products = a * b
    return (products[:, 0] + products[:, 1] + products[:, 2] + products[:, 3])[:, None]


def refract(i, n, eta):
    c = dot(n, i)
    k = 1 - eta * eta * (1 - c * c)
    return np.where(k < 0, 0, eta * i - (eta * c + np.sqrt(k)) * n)


def smoothstep(low, high, x):
    t = np.fmin(np.fmax((x - low) / (high - low), 0), 1)
    return t * t * (3 - 2 * t)


FORMULAS = {
    "fract(a)": lambda a, b, c: a - np.floor(a),
    "mod(a, b)": lambda a, b, c: a - b * np.floor(a / b),
    "mix(a, b, c)": lambda a, b, c: a * (1 - c) + b * c,
    "smoothstep(a, b, c)": lambda a, b, c: smoothstep(a, b, c),
    "T(dot(a, b))": lambda a, b, c: dot(a, b),
    "T(distance(a, b))": lambda a, b, c: np.sqrt(dot(a - b, a - b)),
    "normalize(a)": lambda a, b, c: a / np.sqrt(dot(a, a)),
    "reflect(a, b)": lambda a, b, c: a - 2 * dot(b, a) * b,
    "refract(a, b, c.x)": lambda a, b, c: refract(a, b, c[:, :1]),
    "faceforward(a, b, c)": lambda a, b, c: np.where(dot(c, b) < 0, a, -a),
    "T(reflect(a.x, b.x))": lambda a, b, c: (a - 2 * (b * a) * b)[:, :1],
}
MODULO = {"mod(a, b)": lambda a, b, c: np.mod(a, b)}
OPERATORS = {
    "a * b + c": lambda a, b, c: a * b + c,
    "a / b - c * a.x": lambda a, b, c: a / b - c * a[:, :1],
    "-a * T(0) + (b + T(0))": lambda a, b, c: -a * 0 + (b + 0),
    "mix(a, b, lessThan(a, c))": lambda a, b, c: np.where(a < c, b, a),
}


@pytest.mark.parametrize("type_name", TYPES)
@pytest.mark.parametrize(
    "formulas, options", [(FORMULAS, STRICT), (OPERATORS, STRICT), (MODULO, ["--correctly-rounded"])]
)
def test_formulas_round_each_step(formulas, options, type_name, vulkan_driver, tmp_path):
    need_type(vulkan_driver, type_name)
    data = awkward_numbers(TYPES[type_name][0], (ITEMS, 3 + len(formulas), 4))
    wanted = data.copy()
    with np.errstate(all="ignore"):
        for k, formula in enumerate(formulas.values(), 3):
            wanted[:, k] = formula(*data[:, :3].swapaxes(0, 1))
    got, _ = launch(vulkan_driver, tmp_path, data, link_shader(shader_of(formulas, type_name), *options), items=ITEMS)
    assert not differences(got, wanted, list(formulas))


def test_what_shaders_rely_on(tmp_path):
    calls = "smoothstep(v[1], v[0], v[2]), pow(-v[3], v[3] + v[1]), tanh(v[4]), fract(-v[0] - 1e-20)"
    shader = link_shader(
        compile_shader(
            compute(f"if (i == 0) {{ vec4 r = vec4({calls}); v[5] = r.x; v[6] = r.y; v[7] = r.z; v[8] = r.w; }}")
        )
    )
    data = np.array([0, 1, 0.25, 2, 1000, 0, 0, 0, 0], np.float32)
    assert launch(need_runtime("lavapipe"), tmp_path, data, shader)[0][5:].tolist() == [0.84375, -8, 1, 1]


def test_generic_has_its_stored_bits(vulkan_driver):
    width = "some" if vulkan_driver.name == "swiftshader" else "base"
    rows = within_bounds(vulkan_driver, "--device=vulkan", f"--width={width}", *DIGEST_INPUTS)
    known = read_digests("generic", ANY_RUNTIME)
    assert {name for name, _ in rows} == {name for name, _ in known}
    assert ("exp", "double") in rows or vulkan_driver.name == "swiftshader"
    assert not [key for key, row in rows.items() if row["digest"] != known[key] or row["differing"]]


def test_correct_rounding():
    options = ["--device=vulkan", "--correctly-rounded", "--type=float", "--width=1,2", "--samples=3000"]
    rows = within_bounds(need_runtime("lavapipe"), *options, "tan", "pow", "atan2pi", "tgamma", "asinh")
    assert {row["limit"] for row in rows.values()} == {"nearest"}


def test_the_drivers_own_functions_are_measured():
    rows = measure(need_runtime("lavapipe"), "--device=vulkan", "--own", "--width=1", "exp", "erf", status=1)
    assert set(rows) == {("exp", "half"), ("exp", "float")} and rows["exp", "float"]["verdict"] == "FAILED"

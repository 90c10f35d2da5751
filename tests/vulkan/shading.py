"""Compiling shaders, and running them on a driver."""

import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

from tests.conftest import need
from tests.linking import CLCSPV, disassemble, need_tool, newest, run
from utils.runtimes import BUILD, NEW_VULKAN

VULKAN_VERSIONS = ["1.0", "1.1", "1.1", "1.1", "1.1spv1.4", "1.2", "1.3"]
"""By the minor version of SPIR-V, the oldest Vulkan that takes it."""
GROUP = 64


def new_glslang():
    need((NEW_VULKAN / "bin/glslang").exists(), "`utils/quickstart test` installs glslang where micromamba exists")
    return NEW_VULKAN / "bin/glslang"


@cache
def compile_shader(text, stage="comp", *options, new=False):
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "out.spv")
        glslang = new_glslang() if new else need_tool("glslangValidator")
        done = run(glslang, "--stdin", "-V", "-S", stage, *options, "-o", output, data=text.encode(), status=None)
        assert done.returncode == 0 and b"WARNING" not in done.stdout, done.stdout.decode()[:3000]
        return output.read_bytes()


def valid_shader(module):
    newest("spirv-val", "--target-env", f"vulkan{VULKAN_VERSIONS[module[5]]}", "-", data=module)
    return module


def link_shader(module, *options, notes=""):
    """The output is valid, and linking it again changes nothing."""
    done = run(CLCSPV, "link", *options, "-", "-o", "-", data=module)
    assert notes in done.stderr.decode() and (notes or not done.stderr), done.stderr
    assert run(CLCSPV, "link", *options, "-", "-o", "-", data=done.stdout).stdout == done.stdout
    return valid_shader(done.stdout)


def glsl_instructions(module):
    return set(re.findall(r"OpExtInst %\w+ %\w+ ((?!Debug)[A-Z]\w*)", disassemble(module)))


def compute(body, element="float", head=""):
    """Source in which item i has the buffer v."""
    return f"""#version 460
{head}
layout(local_size_x = {GROUP}) in;
layout(std430, binding = 0) buffer Data {{ {element} v[]; }};
void main() {{ uint i = gl_GlobalInvocationID.x; {body} }}
"""


def launch(driver, folder, data, *modules, items=GROUP, way="module", layer=None, status=0, **variables):
    """Gives the buffer afterwards, and the messages. `layer` is the options of `clcspv run`, or None to go without."""
    (folder / "data").write_bytes(data.tobytes())
    for index, module in enumerate(modules):
        (folder / f"{index}.spv").write_bytes(module)
    words = [] if layer is None else [CLCSPV, "run", *layer, "--"]
    words += [BUILD / "tests/run-shader", way, items // GROUP, "data", *(f"{i}.spv" for i in range(len(modules)))]
    environment = driver.environment() | {"CLCSPV_CACHE_DIR": str(folder / "cache"), **variables}
    done = subprocess.run([*map(str, words)], env=environment, cwd=folder, capture_output=True, timeout=300)
    assert done.returncode == status, f"exit status {done.returncode}\n{done.stderr.decode()[-3000:]}"
    assert status or len(done.stdout) == data.nbytes, done.stdout[:2000]
    return None if status else np.frombuffer(done.stdout, data.dtype).reshape(data.shape), done.stderr.decode()


def same_bits(a, b):
    """All NaNs count as one."""
    return (np.isnan(a) & np.isnan(b)) | ((a == b) & (np.signbit(a) == np.signbit(b)))


def awkward_numbers(real, shape, seed=1):
    """Special values, any bits, and ordinary numbers."""
    random, info = np.random.default_rng(seed), np.finfo(real)
    special = np.array([0, -0.0, np.inf, -np.inf, np.nan, 1, -1, 0.5, -2.5, info.max, info.tiny, -info.tiny / 8], real)
    any_bits = np.frombuffer(random.bytes(int(np.prod(shape)) * info.bits // 8), real).reshape(shape)
    kinds = [random.choice(special, shape), any_bits, *(random.uniform(-k, k, shape).astype(real) for k in (1, 20))]
    return np.choose(random.choice(4, shape, p=[0.1, 0.15, 0.35, 0.4]), kinds)

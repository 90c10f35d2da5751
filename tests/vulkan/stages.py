"""Running the same statements in each stage, and the layers that can stand below ours."""

import json
import re

from linking import assemble, disassemble
from shading import GROUP, compile_shader, launch
from test_layer import VERTICES

from utils.runtimes import BUILD

STAGES = {
    "compute": ("comp", f"layout(local_size_x = {GROUP}) in;", "uint i = gl_GlobalInvocationID.x;"),
    "vertex": ("vert", "", "uint i = gl_VertexIndex; gl_PointSize = 1;"),
    "fragment": ("frag", "", "uint i = uint(gl_FragCoord.y) * 64 + uint(gl_FragCoord.x);"),
}


def mixed(module):
    """With a second entry point, of the vertex stage, which does nothing."""
    text = disassemble(module).replace("OpEntryPoint", 'OpEntryPoint Vertex %other "other"\nOpEntryPoint', 1)
    head = re.search(r"%main (= OpFunction .*)", text)[1]
    return assemble(f"{text}\n%other {head}\n%block = OpLabel\nOpReturn\nOpFunctionEnd")


def run_stage(driver, folder, stage, body, data, is_mixed=False, **others):
    """`body` runs for each row `v[i]` of `data`, an array of floats. The rest is as for `launch`."""
    suffix, head, start = STAGES[stage]
    text = f"""#version 460
{head}
layout(std430, binding = 0) buffer Data {{ float v[][{data.shape[1]}]; }};
void main() {{ {start} if (i < {len(data)}) {{ {body} }} }}
"""
    module = compile_shader(text, suffix)
    modules = [compile_shader(VERTICES, "vert")] * (stage == "fragment") + [mixed(module) if is_mixed else module]
    way = "points" if stage == "vertex" else "module"
    return launch(driver, folder, data, *modules, items=len(data) + -len(data) % GROUP, way=way, **others)


def below(folder, **variables):
    """The variables for mock/below.c, which explains its own."""
    layer = {
        "name": "VK_LAYER_TEST_below",
        "type": "GLOBAL",
        "library_path": str(BUILD / "tests/libVkLayer_below.so"),
        "api_version": "1.3.0",
        "implementation_version": "1",
        "description": "Makes a driver look like another",
    }
    (folder / "layers").mkdir(exist_ok=True)
    (folder / "layers/below.json").write_text(json.dumps({"file_format_version": "1.1.0", "layer": layer}))
    return {"VK_LAYER_PATH": str(folder / "layers"), "VK_INSTANCE_LAYERS": layer["name"], **variables}


def seen_below(folder):
    """The shaders that mock/below.c has got since the last call, in their order."""
    files = sorted(folder.glob("below-*.spv"), key=lambda file: int(file.stem.removeprefix("below-")))
    modules = [file.read_bytes() for file in files]
    for file in files:
        file.unlink()
    return modules

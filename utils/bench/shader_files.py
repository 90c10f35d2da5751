"""Reads a shader of the benchmark: how its header says to launch it, and its SPIR-V."""

import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from utils.runtimes import BUILD

SHIPPED = {file.stem: file for file in sorted(Path(__file__).parent.glob("shaders/*"))}
UNITS = {"comp": "groups", "vert": "vertices", "frag": "pixels"}
LARGEST = {"comp": (65535, 65535), "vert": (1 << 20, 1), "frag": (4096, 4096)}
HEADER = re.compile(r"^// run: (float|uint) (\d+)(?:x(\d+))? (\w+)(, bound by fma)?\s*$", re.MULTILINE)


@dataclass(frozen=True)
class Shader:
    name: str
    stage: str
    module: Path
    size: tuple[int, int] = (1, 1)
    writes_floats: bool = True
    is_bound_by_fma: bool = False

    def smaller(self, factor: int) -> "Shader":
        width, height = (max(1, extent // factor) for extent in self.size)
        return replace(self, size=(width, height))


def run_tool(command: Sequence[str | Path], failure: str) -> None:
    try:
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
    except OSError as error:
        sys.exit(f"{failure}: {command[0]}: {error.strerror}")
    if done.returncode:
        sys.exit(f"{done.stdout}{failure}")


def compile_glsl(file: Path, folder: Path) -> Path:
    module = folder / f"{file.name}.spv"
    run_tool(["glslangValidator", "--target-env", "vulkan1.1", "-o", module, file.absolute()], f"cannot compile {file}")
    return module


def read_shader(file: Path, folder: Path) -> Shader:
    """The module goes into `folder`."""
    stage = file.suffix[1:]
    if stage not in UNITS:
        sys.exit(f"{file} is neither a .comp, .vert or .frag file nor one of {', '.join(SHIPPED)}")
    try:
        header = HEADER.search(file.read_text(errors="replace"))
    except OSError as error:
        sys.exit(f"{file}: {error.strerror}")
    if not header or header[4] != UNITS[stage]:
        sys.exit(f"{file} needs a line `// run: float|uint WIDTH[xHEIGHT] {UNITS[stage]}[, bound by fma]`")
    size, (widest, highest) = (int(header[2]), int(header[3] or 1)), LARGEST[stage]
    if not (0 < size[0] <= widest and 0 < size[1] <= highest):
        sys.exit(f"{file}: a launch has from 1x1 to {widest}x{highest} {UNITS[stage]}")
    return Shader(file.stem, stage, compile_glsl(file, folder), size, header[1] == "float", bool(header[5]))


def linked(shader: Shader, options: Sequence[str]) -> Shader:
    module = shader.module.with_suffix(".linked.spv")
    run_tool([BUILD / "bin/clcspv", "link", *options, shader.module, "-o", module], f"cannot link {shader.name}")
    return replace(shader, module=module)

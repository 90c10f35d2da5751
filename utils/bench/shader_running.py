"""Runs shaders through shader_worker/: on a driver, alone and under the layer, and on RADV for its statistics."""

import hashlib
import math
import shutil
import statistics
import sys
import tempfile
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from utils.bench.comparing import ALONE, DEFAULT, Results, Worker, measure, running
from utils.bench.shader_files import Shader, compile_glsl, read_shader
from utils.runtimes import BUILD, VULKAN_DRIVERS, Runtime

PROGRAM = BUILD / "bench/shader-worker"
GLSL = Path(__file__).parent / "shader_worker/glsl"
ICDS = Path("/usr/share/vulkan/icd.d")
RADV = Runtime(
    "radv",
    next(ICDS.glob("radeon_icd*.json"), ICDS / "radeon_icd.json"),
    "install the package mesa-vulkan-drivers",
    # RADV then compiles for that GPU without one.
    {"RADV_FORCE_FAMILY": "navi21"},
)
NO_DISK_CACHE = {"MESA_SHADER_CACHE_DISABLE": "true"}


@dataclass(frozen=True)
class Settings:
    rounds: int
    """Of timed launches; with 0, only the bits are compared."""
    creations: int
    layer_options: Sequence[str] = ()
    outputs: Path | None = None
    """A folder that gets a copy of each output buffer."""


def digest(shader: Shader, output: bytes) -> str:
    if output.count(0) == len(output):
        sys.exit(f"{shader.name} left binding 0 all zero, so there are no bits to compare")
    floats = array("f", output)
    if shader.writes_floats and math.isnan(sum(floats)):
        output = array("f", (math.nan if math.isnan(x) else x for x in floats)).tobytes()
    return hashlib.sha256(output).hexdigest()


def request(shader: Shader) -> str:
    return f"{shader.stage} {shader.size[0]} {shader.size[1]} {shader.module}"


class ShaderWorker(Worker):
    """Answers measure() as worker.py does, with a shader's name for a load. The layer's cache starts empty."""

    def __init__(self, driver: str, way: str, shaders: Sequence[Shader], settings: Settings, parent: Path) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=parent))
        self.shaders = {shader.name: shader for shader in shaders}
        self.outputs, self.suffix = settings.outputs, f"{driver}.{way}"
        environment = VULKAN_DRIVERS[driver].environment() | NO_DISK_CACHE | {"CLCSPV_CACHE_DIR": str(self.folder)}
        layer = [] if way == ALONE else ["clcspv", "run", *settings.layer_options, "--"]
        files = (compile_glsl(GLSL / "triangle.vert", self.folder), self.folder / "output")
        super().__init__(f"{driver}, {way}", [*layer, str(PROGRAM), "run", *map(str, files)], environment)

    def warm_up(self) -> None:
        for file in sorted(GLSL.glob("warm-up.*")):
            self.send(request(read_shader(file, self.folder)))

    def ask(self, **asked: str) -> Any:
        if "load" not in asked:
            return self.send("")
        shader, output = self.shaders[asked["load"]], self.folder / "output"
        answer = self.send(request(shader))
        if self.outputs:
            shutil.copyfile(output, self.outputs / f"{shader.name}.{self.suffix}")
        return answer | {"digest": digest(shader, output.read_bytes())}


def measure_driver(results: Results, driver: str, shaders: Sequence[Shader], settings: Settings, folder: Path) -> None:
    """Each creation of the pipelines has new processes, so that no cache in memory serves a later one."""
    names = {shader.name: shader.name for shader in shaders}
    ratios: dict[str, list[float]] = {name: [] for name in names}
    for creation in range(settings.creations):
        pair = {way: ShaderWorker(driver, way, shaders, settings, folder) for way in (ALONE, DEFAULT)}
        with running(dict(pair)) as started:
            for worker in pair.values():
                worker.warm_up()
            measure(results, driver, started, names, 0 if creation else settings.rounds)
        for name in names:
            ratios[name].append(results.first[driver, DEFAULT, name] / results.first[driver, ALONE, name])
    # As in results.run, the driver's own time is the unit.
    for name in names:
        results.first[driver, ALONE, name], results.first[driver, DEFAULT, name] = 1, statistics.median(ratios[name])


def radv_statistics(shaders: Sequence[Shader], folder: Path) -> dict[str, dict[str, int]]:
    """By the shader's name, and then by RADV's name for the figure."""
    command = [str(PROGRAM), "statistics", str(compile_glsl(GLSL / "triangle.vert", folder))]
    worker = Worker(RADV.name, command, RADV.environment() | NO_DISK_CACHE)
    with worker.process:
        return {shader.name: worker.send(request(shader)) for shader in shaders}

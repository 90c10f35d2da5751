"""Put the benchmarks' whole shaders and kernels into a bundle, with the digests that they have on a CPU."""

import json
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from utils.bench.programs import KERNELS
from utils.bench.shader_files import SHIPPED, compile_glsl, read_shader
from utils.bench.shader_running import GLSL
from utils.runtimes import RUNTIMES, VULKAN_DRIVERS

NAMES = {"vulkan": list(SHIPPED), "opencl": list(KERNELS)}
REFERENCES = {"vulkan": VULKAN_DRIVERS["lavapipe"], "opencl": RUNTIMES["pocl"]}


class BundleError(Exception):
    """The message names the cause."""


def copy_programs(folder: Path, chosen: dict[str, list[str]]) -> Iterator[list[str]]:
    """Gives the API, the name, the file and the launch of each."""
    compile_glsl(GLSL / "triangle.vert", folder)
    for name in chosen["vulkan"]:
        shader = read_shader(SHIPPED[name], folder)
        yield ["vulkan", name, shader.module.name, f"{shader.stage} {shader.size[0]} {shader.size[1]}"]
    for name in chosen["opencl"]:
        shutil.copy(KERNELS[name], folder)
        header = re.findall(r"// run: (\w+) (\d+)x?(\d*)(?: / (\d+)x(\d+))?", KERNELS[name].read_text())[0]
        launch = (given or absent for given, absent in zip(header, ("", "", "1", "0", "0"), strict=True))
        yield ["opencl", name, KERNELS[name].name, " ".join(launch)]


def reference_digests(bundle: Path, api: str, names: list[str]) -> dict[str, str]:
    runtime = REFERENCES[api]
    if not runtime.present:
        raise BundleError(runtime.absence)
    command = [str(bundle / "bin/clcspv-programs"), api, f"--device={runtime.icd}", "--json", *names]
    done = subprocess.run(command, env=runtime.environment(), capture_output=True, text=True)
    if done.returncode:
        raise BundleError(f"the programs failed on {runtime.name}:\n{done.stderr.strip()}")
    return {result["function"]: result["digest"] for result in map(json.loads, done.stdout.splitlines())}


def add_programs(bundle: Path, chosen: dict[str, list[str]]) -> None:
    """`chosen` has the names for each API."""
    listing = bundle / "programs/list.tsv"
    listing.parent.mkdir()
    rows = list(copy_programs(listing.parent, chosen))
    listing.write_text("".join("\t".join(row) + "\n" for row in rows))
    digests = {api: reference_digests(bundle, api, names) for api, names in chosen.items()}
    listing.write_text("".join("\t".join([*row, digests[row[0]][row[1]]]) + "\n" for row in rows))

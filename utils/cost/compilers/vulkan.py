"""Mesa's Vulkan drivers for AMD's and NVIDIA's GPUs, on shaders linked for a GPU and on the same ones alone."""

import json
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from utils.bench.shader_files import compile_glsl
from utils.bench.shader_running import GLSL, NO_DISK_CACHE, PROGRAM, RADV
from utils.cost import subjects
from utils.cost.call_shaders import GLSL_NAMES, shader_text
from utils.cost.compilers.amd import read_assembly
from utils.cost.compilers.common import CLCSPV, Compiler, package_version, run
from utils.cost.compilers.rusticl import DRIVER
from utils.cost.listing import Listing
from utils.cost.subjects import Call, Subject
from utils.mesa.drivers import TRIXIE
from utils.runtimes import ROOT

PROFILE = ROOT / "examples/gpu.ini"
NVIDIA = "LD_PRELOAD=libnouveau_noop_drm_shim.so NOUVEAU_CHIPSET=170 VK_LOADER_DRIVERS_SELECT=nouveau*"
Modules = dict[str, tuple[str, Path]]
"""The stage and the file, by symbol."""


def module_of(subject: Subject, folder: Path, for_glsl: bool) -> tuple[str, Path]:
    if not isinstance(subject, Call):
        return subject.file.suffix[1:], compile_glsl(subject.file, folder)
    module = folder / f"{subject.symbol}.spv"
    run("spirv-as", "--target-env", "vulkan1.1", "-o", module, "-", text=shader_text(subject, for_glsl))
    return "comp", module


def linked(chosen: Sequence[Subject], folder: Path) -> Modules:
    modules = {}
    for subject in chosen:
        stage, module = module_of(subject, folder, False)
        modules[subject.symbol] = stage, module.with_suffix(".linked")
        run(CLCSPV, "link", "--target", PROFILE, module, "-o", module.with_suffix(".linked"))
    return modules


def alone(chosen: Sequence[Subject], folder: Path) -> Modules:
    def is_glsl(call: Call) -> bool:
        return call.type != "double" and (call.name in GLSL_NAMES or not call.builtins)

    return {one.symbol: module_of(one, folder, True) for one in chosen if not isinstance(one, Call) or is_glsl(one)}


def answers(said: str, modules: Modules) -> dict[str, tuple[str, dict[str, int]]]:
    """What the driver printed before each of the worker's answers, and that answer."""
    parts = re.split(r'(?m)^(\{".*\})$', said)
    return dict(zip(modules, zip(parts[:-1:2], map(json.loads, parts[1::2]), strict=True), strict=True))


def on_radv(modules: Modules, folder: Path) -> dict[str, Listing]:
    requests = "".join(f"{stage} 1 1 {module}\n" for stage, module in modules.values())
    environment = RADV.environment() | NO_DISK_CACHE | {"RADV_DEBUG": "shaders,nocache"}
    said = run(
        PROGRAM, "statistics", compile_glsl(GLSL / "triangle.vert", folder), environment=environment, text=requests
    )
    listings = {}
    for name, (dump, facts) in answers(said, modules).items():
        # A fragment shader comes with the triangle's vertex shader, which is the shorter.
        code = max(re.findall(r"(?ms)^disasm:$(.*?)^$", dump), key=len)
        listings[name] = read_assembly(code, facts["VGPRs"], facts["Spilled VGPRs"] + facts["Scratch size"])
    return listings


def on_nvk(modules: Modules, folder: Path) -> dict[str, Listing]:
    driver = replace(DRIVER, work=folder)
    requests = "".join(f"{stage} 1 1 /srv/{module.name}\n" for stage, module in modules.values())
    worker = ["/mnt/bench/shader-worker", "statistics", f"/srv/{compile_glsl(GLSL / 'triangle.vert', folder).name}"]
    said = run(*driver.prefix, *NVIDIA.split(), *worker, environment=driver.environment(), text=requests)
    return {
        name: Listing(facts["Number of GPRs"], facts["SLM Size"], count=facts["Instruction count"])
        for name, (_, facts) in answers(said, modules).items()
    }


def lacks_worker() -> str | None:
    return None if PROGRAM.exists() else f"{PROGRAM} is not built; it needs the package libvulkan-dev"


RADEON = Compiler(
    "radv",
    "`generic` in shaders beside RADV's instructions",
    lambda: [*subjects.calls(), *subjects.shaders()],
    lambda chosen, folder: on_radv(linked(chosen, folder), folder),
    lambda chosen, folder: on_radv(alone(chosen, folder), folder),
    lambda: lacks_worker() or (None if RADV.present else RADV.absence),
    lambda: package_version("mesa-vulkan-drivers"),
    straight_peers=True,
)
NVK = Compiler(
    "nvk",
    "`generic` in shaders beside NVK's instructions",
    RADEON.subjects,
    lambda chosen, folder: on_nvk(linked(chosen, folder), folder),
    lambda chosen, folder: on_nvk(alone(chosen, folder), folder),
    lambda: lacks_worker() or DRIVER.obstacle(),
    lambda: package_version("mesa-vulkan-drivers", TRIXIE),
)

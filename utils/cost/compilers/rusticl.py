"""Debian 13's rusticl on radeonsi, with Mesa's shim in the place of a Radeon's kernel driver."""

import re
from array import array
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from utils.cost import subjects
from utils.cost.compilers.amd import figure, read_assembly
from utils.cost.compilers.common import CLCSPV, Compiler, CostError, package_version, run, write
from utils.cost.listing import Listing
from utils.cost.simulator.gcn import run_under_rusticl
from utils.cost.subjects import PRAGMAS, Subject
from utils.mesa.drivers import DRIVERS, OUR_FILES, TRIXIE
from utils.runtimes import ROOT

DRIVER = DRIVERS["rusticl-trixie"]
RADEON = "LD_PRELOAD=libamdgpu_noop_drm_shim.so AMDGPU_GPU_ID=navi21 RUSTICL_ENABLE=radeonsi radeonsi_fp16=true"
RADEON += " AMD_DEBUG=cs,asm,stats"
PADDING = "BF800000"
PROFILE = ROOT / "examples/radeon.ini"


def with_true_words(code: str, image: str) -> str:
    """The listing has 0 for each branch's distance, and lacks the padding before loops. The object file has both."""
    lines = re.findall(r"(?m)^\t(.*?) *; ([0-9A-F ]+)$", code)
    words = [f"{word:08X}" for word in array("I", bytes.fromhex(image[: len(image) // 8 * 8]))]
    at, text = words.index(lines[0][1][:8]), ""
    for instruction, printed in lines:
        while words[at] == PADDING != printed:
            text, at = f"{text}s_nop 0 ; {PADDING}\n", at + 1
        if words[at][:4] != printed[:4]:
            raise CostError(f"radeonsi's object file does not have `{instruction}` where its listing does")
        end = at + len(printed.split())
        text, at = f"{text}{instruction} ; {' '.join(words[at:end])}\n", end
    return text


def read_dump(text: str) -> Listing:
    """Rusticl compiles a kernel twice, and first the variant that takes any launch."""
    code, _, facts = text.partition("disassembly:")[2].partition("*** SHADER STATS ***")
    code = with_true_words(code, re.findall(r"(?m)^ELF (\w+)$", text)[0])
    return read_assembly(code, figure(facts, "\nVGPRS"), figure(facts, "Scratch"))


def build(files: list[Path], libraries: Path | None) -> dict[str, Listing]:
    if not files:
        return {}
    driver = replace(DRIVER, files=libraries, work=files[0].parent)
    command = [*driver.prefix, *RADEON.split(), "/mnt/bench/build-programs", *(f"/srv/{file.name}" for file in files)]
    _, *parts = re.split(r"(?m)^### /srv/(\w+)\.\w+$", run(*command, environment=driver.environment()))
    return {name: read_dump(text) for name, text in zip(parts[::2], parts[1::2], strict=True)}


def sources(chosen: Sequence[Subject], folder: Path) -> list[Path]:
    """A file for each, since Mesa's dump does not name a kernel."""
    return [write(folder / f"{subject.symbol}.cl", PRAGMAS + subject.source) for subject in chosen]


def drop_in(chosen: Sequence[Subject], folder: Path) -> dict[str, Listing]:
    return build(sources(chosen, folder), OUR_FILES)


def libclc(chosen: Sequence[Subject], folder: Path) -> dict[str, Listing]:
    """Version 19 lacks most of half, and rusticl crashes on a function that is missing."""
    return build(sources([subject for subject in chosen if subject.type != "half"], folder), None)


def linked(switch: str, chosen: Sequence[Subject], folder: Path) -> dict[str, Listing]:
    modules = {source: source.with_suffix(".spv") for source in sources(chosen, folder)}
    for source, module in modules.items():
        run(CLCSPV, "compile", "--target", PROFILE, switch, source, "-o", module)
    return build(list(modules.values()), None)


DROP_IN = Compiler(
    "rusticl",
    "the drop-in beside libclc 19, on a Radeon",
    lambda: [*subjects.calls(), *subjects.kernels()],
    drop_in,
    libclc,
    DRIVER.obstacle,
    lambda: package_version("mesa-opencl-icd", TRIXIE),
    run_under_rusticl,
)
KEEPING = replace(
    DROP_IN,
    name="rusticl-strict",
    title="strict arithmetic beside rusticl alone, on a Radeon",
    subjects=subjects.kernels,
    ours=partial(linked, "--no-flush-subnormals"),
)
FLUSHING = replace(
    KEEPING,
    name="rusticl-flushing",
    title="the same with `--flush-subnormals`",
    ours=partial(linked, "--flush-subnormals"),
)

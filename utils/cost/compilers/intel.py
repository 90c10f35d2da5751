"""Intel's compiler for its GPUs, through ocloc, on the target ieee and on its own builtins."""

import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from utils.cost import subjects
from utils.cost.compilers.common import CLCSPV, Compiler, package_version, run, write_sources
from utils.cost.listing import Listing
from utils.cost.subjects import Subject

DEVICE = ("-device", "pvc")
"""Of the newer GPUs, only this one has double."""
DISASSEMBLER = next(Path("/usr/lib").glob("*/libiga64.so.1"), None)
INSTRUCTION = re.compile(r"(?:\((?:W|(\S+))\))? +([a-z][\w.]*) .*")


def read_kernel(text: str) -> Listing:
    listing = Listing(len(set(re.findall(r"\br(\d+)", text))))
    for line in text.splitlines():
        if label := re.fullmatch(r"(L\d+):", line):
            listing.mark(label[1])
        elif (found := INSTRUCTION.fullmatch(line)) and not found[2].startswith(("sync", "nop", "illegal")):
            jumps = found[2].startswith(("goto", "jmpi", "if", "else", "while"))
            listing.add(line, re.findall(r"L\d+", line)[0] if jumps else None, not found[1])
    return listing


def compile_file(file: Path, *options: str) -> dict[str, Listing]:
    binary, dump = file.with_suffix(".bin"), file.with_suffix(".dump")
    # Left to itself the compiler chooses a width by the kernel, and counts would not compare.
    width = {"IGC_ForceOCLSIMDWidth": "16"}
    output = ["-out_dir", str(file.parent), "-output", binary.name, "-output_no_suffix"]
    said = run("ocloc", "compile", "-file", file, *options, *DEVICE, *output, environment=width)
    dump.mkdir()
    (dump / "libiga64.so").symlink_to(str(DISASSEMBLER))
    run("ocloc", "disasm", "-file", binary, *DEVICE, "-dump", dump, environment={"LD_LIBRARY_PATH": str(dump)})
    ending = "_KernelHeap.asm"
    listings = {text.name.removesuffix(ending): read_kernel(text.read_text()) for text in dump.glob(f"*{ending}")}
    for name, spills in re.findall(r"kernel (\w+) .* spilled around (\d+)", said):
        listings[name].spills = int(spills)
    return listings


def ours(chosen: Sequence[Subject], folder: Path) -> dict[str, Listing]:
    listings: dict[str, Listing] = {}
    for source in write_sources(chosen, folder):
        module = source.with_suffix(".linked")
        run(CLCSPV, "compile", "--target=ieee", source, "-o", module)
        listings |= compile_file(module, "-spirv_input", "-options", "-cl-fp32-correctly-rounded-divide-sqrt")
    return listings


def peer(chosen: Sequence[Subject], folder: Path) -> dict[str, Listing]:
    return {name: listing for file in write_sources(chosen, folder) for name, listing in compile_file(file).items()}


INTEL = Compiler(
    "intel",
    "`ieee` beside Intel's builtins, for Ponte Vecchio",
    lambda: [*subjects.calls(), *subjects.kernels()],
    ours,
    peer,
    lambda: None if shutil.which("ocloc") and DISASSEMBLER else "ocloc is absent: install the package intel-opencl-icd",
    lambda: package_version("libigc1"),
)

"""Pack the tools, the libraries and their PTX for a machine that has a GPU and nothing else."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from utils.runtimes import BUILD
from utils.suite.tables import Row, read_rows

HERE = Path(__file__).parent
TOOLS = ("clcspv-ulp", "clcspv-bench")
TARGETS = ("generic", "ieee", "nvidia")
NAME = "gpu-bundle"
LIMIT = 64 * 10**6


class BundleError(Exception):
    """The message names the cause."""


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise BundleError(f"{Path(command[0]).name} failed:\n{done.stderr.strip()}")
    return done.stdout


def shared_libraries() -> dict[str, str]:
    """Without the C library, since the GPU's driver needs the machine's own."""
    linked = dict(re.findall(r"(\S+) => (/\S+)", output_of("ldd", *(BUILD / "bin" / tool for tool in TOOLS))))
    loader = output_of("cc", "-print-file-name=libvulkan.so.1").strip()
    if os.path.isabs(loader):
        linked["libvulkan.so.1"] = loader
    return {name: path for name, path in linked.items() if not re.match(r"lib[cm]\.so", name)}


def write_ptx(folder: Path, part: Row) -> None:
    tool, *options = part["command"].split()
    output_of(folder / f"bin/clcspv-{tool}", f"--device=ptx:{folder / 'ptx'}", *options, *part["functions"].split())
    print(f"{part['name']}: its PTX is written", flush=True)


def fill(folder: Path, functions: list[str]) -> None:
    files = {f"bin/{tool}": BUILD / "bin" / tool for tool in TOOLS} | {"run": HERE / "run"}
    files |= {f"lib/{name}": Path(path) for name, path in shared_libraries().items()}
    files |= {name: BUILD / name for name in (f"share/libclc-spirv/{target}/spirv64.spv" for target in TARGETS)}
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)
    (folder / "version").write_text(output_of(BUILD / "bin/clcspv", "--version").splitlines()[0] + "\n")

    parts = [part | ({"functions": " ".join(functions)} if functions else {}) for part in read_rows(HERE / "parts.tsv")]
    lines = [parts[0].keys(), *(part.values() for part in parts)]
    (folder / "parts.tsv").write_text("".join("\t".join(line) + "\n" for line in lines))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda part: write_ptx(folder, part), (part for part in parts if part["api"] == "cuda")))


def make(output: Path, functions: list[str]) -> None:
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder, draft = Path(scratch, NAME), Path(scratch, "draft")
        fill(folder, functions)
        output_of("tar", "-C", scratch, "--owner=0", "--group=0", "-czf", draft, NAME)
        if (size := draft.stat().st_size) > LIMIT:
            raise BundleError(f"the bundle has {size} bytes, and may have {LIMIT}")
        draft.replace(output)
    print(f"{output}: {size / 1e6:.1f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUILD / f"{NAME}.tar.gz")
    parser.add_argument("functions", nargs="*", metavar="FUNCTION", help="only these, in every part")
    options = parser.parse_args()
    try:
        make(options.output, options.functions)
    except (BundleError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

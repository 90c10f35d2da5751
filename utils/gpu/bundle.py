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

from utils.gpu.programs import NAMES, BundleError, add_programs
from utils.runtimes import BUILD
from utils.suite.tables import Row, read_rows

HERE = Path(__file__).parent
TOOLS = ("bin/clcspv", "bin/clcspv-ulp", "bin/clcspv-bench", "bench/shader-worker", "bench/run-kernel")
LAYERS = ("lib/libclcspv-layer.so", "lib/libVkLayer_clcspv_builtins.so")
MANIFEST = "share/vulkan/explicit_layer.d/VkLayer_clcspv_builtins.json"
TARGETS = ("generic", "ieee", "fma", "nvidia")
NAME = "gpu-bundle"
LIMIT = 64 * 10**6


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise BundleError(f"{Path(command[0]).name} failed:\n{done.stderr.strip()}")
    return done.stdout


def shared_libraries() -> dict[str, str]:
    """Without the C library, since the GPU's driver needs the machine's own."""
    linked = dict(re.findall(r"(\S+) => (/\S+)", output_of("ldd", *(BUILD / name for name in (*TOOLS, *LAYERS)))))
    return {name: path for name, path in linked.items() if not re.match(r"lib[cm]\.so", name)}


def write_ptx(folder: Path, part: Row) -> None:
    tool, *options = part["command"].split()
    output_of(folder / f"bin/clcspv-{tool}", f"--device=ptx:{folder / 'ptx'}", *options, *part["functions"].split())
    print(f"{part['name']}: its PTX is written", flush=True)


def narrowed(part: Row, names: list[str]) -> Row:
    """A part of whole programs takes the names of its programs, and any other part the remaining names."""
    if not part["command"].startswith("programs"):
        functions = [name for name in names if not any(name in programs for programs in NAMES.values())]
        return part | {"functions": " ".join(functions) or part["functions"]}
    programs = NAMES[part["api"]]
    return part | {"functions": " ".join([name for name in programs if name in names] or programs)}


def fill(folder: Path, names: list[str]) -> None:
    files = {f"bin/{Path(tool).name}": BUILD / tool for tool in TOOLS}
    files |= {"run": HERE / "run", "bin/clcspv-programs": HERE / "clcspv-programs"}
    files |= {name: BUILD / name for name in (*LAYERS, MANIFEST)}
    files |= {f"lib/{name}": Path(path) for name, path in shared_libraries().items()}
    files |= {name: BUILD / name for name in (f"share/libclc-spirv/{target}/spirv64.spv" for target in TARGETS)}
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / name)
    (folder / "version").write_text(output_of(BUILD / "bin/clcspv", "--version").splitlines()[0] + "\n")

    parts = [narrowed(part, names) for part in read_rows(HERE / "parts.tsv")]
    lines = [parts[0].keys(), *(part.values() for part in parts)]
    (folder / "parts.tsv").write_text("".join("\t".join(line) + "\n" for line in lines))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda part: write_ptx(folder, part), (part for part in parts if part["api"] == "cuda")))
    add_programs(folder, {part["api"]: part["functions"].split() for part in parts if "programs" in part["command"]})


def make(output: Path, names: list[str]) -> None:
    with tempfile.TemporaryDirectory(dir=output.parent) as scratch:
        folder, draft = Path(scratch, NAME), Path(scratch, "draft")
        fill(folder, names)
        output_of("tar", "-C", scratch, "--owner=0", "--group=0", "-czf", draft, NAME)
        if (size := draft.stat().st_size) > LIMIT:
            raise BundleError(f"the bundle has {size} bytes, and may have {LIMIT}")
        draft.replace(output)
    print(f"{output}: {size / 1e6:.1f} MB")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-o", "--output", type=Path, default=BUILD / f"{NAME}.tar.gz")
    parser.add_argument("names", nargs="*", metavar="NAME", help="only these functions, shaders or kernels")
    options = parser.parse_args()
    try:
        make(options.output, options.names)
    except (BundleError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

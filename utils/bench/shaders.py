"""Time whole shaders and their pipelines under the layer beside the driver alone, and compare their bits."""

import argparse
import shlex
import statistics
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from utils.bench.comparing import ALONE, DEFAULT, Results, write_tables
from utils.bench.markdown import table
from utils.bench.shader_files import SHIPPED, Shader, linked, read_shader
from utils.bench.shader_running import PROGRAM, RADV, Settings, measure_driver, radv_statistics
from utils.runtimes import ROOT, VULKAN_DRIVERS

PAGE = ROOT / "docs/reference/shaders.md"
TITLES = {"lavapipe": "lavapipe 26", "debian-lavapipe": "lavapipe 22.3", "swiftshader": "SwiftShader"}
SPLITS_FMA = ("debian-lavapipe", "swiftshader")
FIGURES = {"instructions": "Instructions", "registers": "VGPRs", "cycles": "Inverse Throughput", "latency": "Latency"}
"""Our heading, and RADV's name."""

Column = dict[str, float]
"""A ratio by the shader's name."""


def mean(column: Column) -> str:
    return f"**{statistics.geometric_mean(column.values()):.2f}**"


def summary(columns: Sequence[Column]) -> list[list[str]]:
    worst = (f"{max(column.values()):.2f}" for column in columns)
    return [["**geometric mean**", *map(mean, columns)], ["worst", *worst]]


def time_rows(
    times: dict[tuple[str, str, str], float], drivers: Sequence[str], shaders: Sequence[Shader]
) -> list[list[str]]:
    names = [shader.name for shader in shaders]
    columns = [{name: times[on, DEFAULT, name] / times[on, ALONE, name] for name in names} for on in drivers]
    return [[f"`{name}`", *(f"{column[name]:.2f}" for column in columns)] for name in names] + summary(columns)


def run_table(results: Results, drivers: Sequence[str], shaders: Sequence[Shader]) -> str:
    heads, rows = ["run time", *(TITLES[on] for on in drivers)], time_rows(results.run, drivers, shaders)
    others = [shader for shader in shaders if not shader.is_bound_by_fma]
    if 0 < len(others) < len(shaders) and set(drivers) & set(SPLITS_FMA):
        _, *means = time_rows(results.run, drivers, others)[len(others)]
        cells = (cell if on in SPLITS_FMA else "" for on, cell in zip(drivers, means, strict=True))
        rows.append(["**mean, without those bound by `fma`**", *cells])
    if len(drivers) > 1:
        heads += ["bits, alone", "bits, under the layer"]
        for row, shader in zip(rows, shaders, strict=False):
            row += [results.agreement(way, shader.name) for way in (ALONE, DEFAULT)]
    return table(heads, [row + [""] * (len(heads) - len(row)) for row in rows])


def radv_table(shaders: Sequence[Shader], link_options: Sequence[str], folder: Path) -> str:
    own = radv_statistics(shaders, folder)
    ours = radv_statistics([linked(shader, link_options) for shader in shaders], folder)
    keys = FIGURES.values()
    columns = {key: {name: ours[name][key] / own[name][key] for name in own} for key in keys}
    rows = [
        [f"`{name}`", *(f"{columns[key][name]:.2f} ({ours[name][key]:,} / {own[name][key]:,})" for key in keys)]
        for name in own
    ]
    return table(["RADV", *FIGURES], rows + summary(list(columns.values())))


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add, known = parser.add_argument, VULKAN_DRIVERS | {RADV.name: RADV}
    add("shaders", nargs="*", metavar="SHADER", help=f"{', '.join(SHIPPED)}, or a file like theirs")
    add("--on", action="append", choices=[*TITLES, RADV.name], help="only this driver; may be repeated")
    add("--quick", action="store_true", help="time 3 launches and 1 creation of each pipeline, not 15 and 3")
    add("--options", type=shlex.split, default=[], help="of `clcspv run`, as in --options='--target ieee'")
    add("--profile", type=Path, default=ROOT / "examples/gpu.ini", help="what RADV's shaders are linked with")
    add("--link-options", type=shlex.split, default=[], help="of `clcspv link`, for RADV")
    add("--outputs", type=Path, metavar="FOLDER", help="keep each output buffer there, as SHADER.DRIVER.WAY")
    add("--write", action="store_true", help=f"put the tables into {PAGE.relative_to(ROOT)}")
    options = parser.parse_intermixed_args()
    options.on = options.on or [*TITLES, RADV.name]
    for name in options.on:
        if not known[name].present:
            parser.error(known[name].absence)
    if not PROGRAM.exists():
        parser.error(f"{PROGRAM} is not built; it needs the package libvulkan-dev")
    options.shaders = [SHIPPED.get(name, Path(name)) for name in options.shaders or SHIPPED]
    if len({file.stem for file in options.shaders}) < len(options.shaders):
        parser.error("two shaders have the same name before their extensions")
    try:
        if options.outputs:
            options.outputs.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"{options.outputs}: {error.strerror}")
    return options


def main() -> int:
    options = read_options()
    rounds, creations = (3, 1) if options.quick else (15, 3)
    settings = Settings(rounds, creations, options.options, options.outputs)
    drivers, results, tables = [name for name in TITLES if name in options.on], Results(), []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        shaders = [read_shader(file, folder) for file in options.shaders]
        for driver in drivers:
            measure_driver(results, driver, shaders, settings, folder)
        if drivers:
            heads = ["creating the pipeline", *(TITLES[on] for on in drivers)]
            tables += [run_table(results, drivers, shaders), table(heads, time_rows(results.first, drivers, shaders))]
        if RADV.name in options.on:
            tables.append(radv_table(shaders, [f"--target={options.profile}", *options.link_options], folder))
    text = "\n".join(tables)
    print(text, end="")
    if options.write:
        write_tables("shaders", text, PAGE)
    return 0


if __name__ == "__main__":
    sys.exit(main())

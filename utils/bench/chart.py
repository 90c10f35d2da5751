"""The chart of speed against error, with a panel for each runtime."""

from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

ERROR_RANGE = (0.4, 64)
LABELLED_ABOVE = 5

Sides = dict[str, dict[str, tuple[float, float | None]]]
"""For each side, each function's nanoseconds and ULP."""


def draw(panels: dict[str, Sides], path: Path) -> None:
    # Text stays text, and the same points give the same file.
    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "libclc-spirv"})
    figure = Figure(figsize=(10, 4.2), layout="constrained")
    for axes, (runtime, sides) in zip(figure.subplots(1, len(panels), sharey=True), panels.items(), strict=True):
        for (side, points), marker in zip(sides.items(), "ox", strict=True):
            # Exact results sit on the lower edge, and wrong special values, which have no error, on the upper.
            low, high = ERROR_RANGE
            placed = {
                name: (ns, high if ulp is None else min(max(ulp, low), high)) for name, (ns, ulp) in points.items()
            }
            axes.scatter(*zip(*placed.values(), strict=True), label=side, marker=marker, s=22, clip_on=False)
            for name, point in placed.items():
                if LABELLED_ABOVE < point[1] < high:
                    axes.annotate(name, point, xytext=(-4, 4), textcoords="offset points", fontsize=8, ha="right")
        axes.axhline(1, color="grey", linewidth=0.6)
        axes.set(xscale="log", yscale="log", ylim=ERROR_RANGE, xlabel="ns an element")
        axes.set_title(f"40 float functions on {runtime}", pad=12)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter("{x:g}")
            axis.set_minor_formatter("")
    figure.axes[0].set_ylabel("largest error, ULP")
    figure.axes[-1].legend(loc="center right")
    figure.savefig(path, metadata={"Date": None, "Creator": None})

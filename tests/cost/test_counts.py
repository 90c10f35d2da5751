"""Every builtin compiles for each GPU without a spill, and no count grows unnoticed."""

import statistics
import subprocess
import sys

import pytest

from tests.conftest import need, need_translator
from utils.cost.listing import Listing
from utils.cost.report import ALL, COMPILERS, PAGE, measure
from utils.cost.stored import FIGURES, read_counts, tools_of
from utils.cost.summary import ratios, summary
from utils.runtimes import ROOT


@pytest.mark.parametrize("name", COMPILERS)
def test_no_spill_and_no_growth(name):
    need_translator("cannot make bitcode for GPUs")
    compiler = COMPILERS[name]
    need(not compiler.obstacle(), compiler.obstacle())
    stored, now = read_counts(compiler), measure(name, "ours", compiler.subjects())
    assert now.keys() == stored.ours.keys(), "run `ninja -C build gpu-cost`"
    assert [key for key, cost in now.items() if cost.spills and key[1] not in ("kernel", "shader")] == []
    if tools_of(compiler) != stored.tools:
        pytest.skip(f"the stored counts are those of {stored.tools}")
    grown = [
        f"{' '.join(key)}: {figure} {getattr(stored.ours[key], figure)} -> {getattr(cost, figure)}"
        for key, cost in now.items()
        for figure in FIGURES
        if getattr(cost, figure) > getattr(stored.ours[key], figure)
    ]
    assert not grown, "\n".join([*grown, "If that is meant, run `ninja -C build gpu-cost`."])


@pytest.mark.parametrize(
    "name, kind, mean, worst",
    [
        ("rusticl", "float", 0.8, 1.6),
        ("rusticl", "double", 1.0, 1.6),
        ("ptxas", "float", 1.2, 2.3),
        ("ptxas", "double", 0.8, 1.5),
        ("llvm", "float", 0.95, 2),
        ("llvm", "double", 0.95, 2),
    ],
)
def test_the_stored_counts_meet_the_goals(name, kind, mean, worst):
    found = ratios(read_counts(COMPILERS[name]), kind, "static").values()
    assert len(found) >= 32 and statistics.geometric_mean(found) <= mean and max(found) <= worst


def test_the_manual_has_the_stored_counts():
    assert summary([(compiler, read_counts(compiler)) for compiler in ALL]) in PAGE.read_text()


def test_the_shortest_path_skips_a_branch_but_no_loop():
    listing = Listing()
    listing.add("skip the rare path", "end of the rare path")
    listing.add("rare")
    listing.mark("end of the rare path")
    listing.add("skip the loop", "end")
    listing.mark("loop")
    listing.add("work")
    listing.add("again", "loop")
    listing.mark("end")
    listing.add("store")
    assert (listing.size, listing.shortest_path()) == (6, 5)


@pytest.mark.parametrize(
    "arguments, said",
    [(["expp"], "is named expp"), (["--type", "quad"], "is named quad"), (["--write", "exp"], "takes no names")],
)
def test_bad_usage(arguments, said):
    done = subprocess.run([sys.executable, "-B", "-m", "utils.cost.report", *arguments], cwd=ROOT, capture_output=True)
    assert done.returncode == 2 and said in done.stderr.decode()

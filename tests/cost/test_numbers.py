"""What GPU compilers make of the core functions gives the right results, in the simulator.

The CPU runtimes show that the library's SPIR-V is right. Only this shows that a GPU's compiler leaves it so.
"""

import itertools

import numpy as np
import pytest
from linking import CLCSPV, run
from remote_device import RemoteDevice

from tests.conftest import need, need_translator
from utils.cost.counting import GROUP, listings_of, ordinary_arguments
from utils.cost.report import COMPILERS
from utils.cost.simulator.wave import Launch
from utils.cost.subjects import CORE, PRAGMAS, calls
from utils.plan import ROOT
from utils.suite.tables import read_rows

TARGETS = {"rusticl": "gpu", "ptxas": "nvidia", "llvm": "amdgcn"}
COUNT = 4 * GROUP


def arguments_of(call):
    """Special values in every combination, then ordinary arguments, then any bits."""
    arrays = ordinary_arguments(call, COUNT)
    random = np.random.RandomState(1)
    limits = np.finfo(arrays[0].dtype)
    special = [0.0, -0.0, 1, -1, np.inf, -np.inf, np.nan, limits.max, -limits.tiny, limits.tiny / 3]
    integers = [0, 1, -1, 2, -3, 2**31 - 1, -(2**31)]
    choices = [integers if call.letters[index] == "i" else special for index in call.inputs]
    for index, column in enumerate(zip(*itertools.product(*choices), strict=True)):
        arrays[index][: len(column)] = column
        arrays[index][-GROUP:] = np.frombuffer(random.bytes(arrays[index].nbytes), arrays[index].dtype)[:GROUP]
    return arrays


def rank(x):
    """Integers that count the numbers of the type, with -0 below +0."""
    bits = x.view(f"i{x.itemsize}").astype(object)
    return np.where(bits < 0, -(bits + 2 ** (8 * x.itemsize - 1)) - 1, bits)


def simulated(compiler, listing, arrays):
    done = 0
    while done < COUNT:
        launch = Launch([array[done:] for array in arrays], (GROUP, 1), (GROUP, 1))
        done += compiler.simulate(listing, launch)[1]
    return arrays[-1]


def allowed_steps(name, call):
    """Ours and generic's are each under 1 ULP, or ours is within its stated bound."""
    file = ROOT / "targets" / TARGETS[name] / "bounds.tsv"
    stated = {row["function"]: row["bound"] for row in read_rows(file)} if file.exists() else {}
    exact = call.builtins[0].bound == "0"
    return 0 if exact else int(float(stated.get(call.name, 0) if call.type == "float" else 0)) + 1


@pytest.mark.parametrize("kind", ["float", "double"])
@pytest.mark.parametrize("name", TARGETS)
def test_results_are_next_to_generics(name, kind, any_runtime):
    need_translator("cannot make bitcode for GPUs")
    compiler = COMPILERS[name]
    need(not compiler.obstacle(), compiler.obstacle())
    chosen = [call for call in calls() if call.name in CORE and call.type == kind]
    listings = listings_of(compiler.ours, chosen)
    source = PRAGMAS + "".join(call.source for call in chosen)
    faults = []
    with RemoteDevice(any_runtime) as device, np.errstate(all="ignore"):
        device.load(run(CLCSPV, "compile", "-", "-o", "-", data=source.encode()).stdout)
        for call in chosen:
            arrays = arguments_of(call)
            right = device.run(call.symbol, COUNT, *arrays)[-1]
            got = simulated(compiler, listings[call.symbol], arrays)
            wrong = np.where(right != right, got == got, abs(rank(got) - rank(right)) > allowed_steps(name, call))
            wrong |= (right == 0) & (got == 0) & (np.signbit(got) != np.signbit(right))
            # Rusticl has the Radeon flush float's subnormals.
            for array in [right, *arrays[:-1]] if (name, kind) == ("rusticl", "float") else []:
                wrong &= (array == 0) | ~(abs(array) < np.finfo("f4").tiny)
            for at in np.flatnonzero(wrong)[:3]:
                faults.append(f"{call.name}{tuple(array[at] for array in arrays[:-1])} = {got[at]}, not {right[at]}")
    assert len(chosen) == 40 and not faults, "\n".join(faults)

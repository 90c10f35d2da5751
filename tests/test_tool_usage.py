"""clcspv-ulp, clcspv-bench and clcspv-probe refuse bad requests, and say why."""

import shlex

import pytest

from tests.common.data import TESTS
from tests.conftest import run_on

TOOLS = ["clcspv-ulp", "clcspv-bench", "clcspv-probe"]
FOR_ALL = [
    ("exq", "'exq' is neither"),
    ("--colour exp", "unknown or ambiguous option '--colour'"),
    ("exp -xy", "unknown option '-x'"),
    ("exp --device", "--device needs a value"),
    ("--help=all", "--help takes no value"),
]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        *((f"{tool} {arguments}", cause) for tool in TOOLS for arguments, cause in FOR_ALL),
        ("clcspv-ulp --s=1", "ambiguous option '--s=1'"),
        ("clcspv-ulp --json=yes", "--json takes no value"),
        ("clcspv-ulp --type=float,quad", "not 'float,quad'"),
        ("clcspv-ulp --width=base,1", "--width takes"),
        ("clcspv-ulp --limit=mine", "--limit takes one of ours,opencl"),
        ("clcspv-ulp --samples=-1", "--samples takes"),
        ("clcspv-ulp --seed=18446744073709551616", "--seed takes"),
        ("clcspv-ulp --shard=3/2", "--shard takes"),
        ("clcspv-ulp --shard=3", "--shard takes I/N"),
        ("clcspv-ulp --results= exp", "--results needs a value"),
        ("clcspv-ulp --plot=x.svg exp", "one --type"),
        ("clcspv-ulp --at=1,2 --type=float --width=1 exp", "not arguments of exp"),
        ("clcspv-bench --form=float5", "not 'float5'"),
        ("clcspv-bench --arguments=small", "--arguments takes one of"),
        ("clcspv-bench --rounds=0", "--rounds takes"),
        ("clcspv-bench --loop", "--loop is only"),
        ("clcspv-probe --max-ulp 0.2", "--max-ulp takes"),
        ("clcspv-probe --max-ulp nan", "--max-ulp takes"),
        ("clcspv-probe --type int", "--type takes"),
        ("clcspv-probe -o", "--output needs a value"),
        ("clcspv-probe -o ''", "--output needs a value"),
        ("clcspv-probe --base 'cpu #2'", "cannot hold the name"),
    ],
)
def test_bad_usage(any_runtime, command, cause):
    tool, *arguments = shlex.split(command)
    message, advice = run_on(any_runtime, tool, *arguments, status=2).stderr.splitlines()
    assert message.startswith(f"{tool}: ") and cause in message
    assert advice == f"Try '{tool} --help'."


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        *(([tool, "--device=abacus", "exp"], "no OpenCL device has 'abacus'") for tool in TOOLS),
        (["clcspv-ulp", "--target=nowhere", "exp"], "nowhere"),
        (["clcspv-ulp", "--width=8", "length"], "nothing was measured"),
        (["clcspv-ulp", f"--results={TESTS}/data/hard-cases.tsv", "exp"], "line 1 is not a result"),
        (["clcspv-bench", "--form=double", "half_exp"], "nothing was timed"),
        (["clcspv-probe", "--base=./nowhere"], "cannot find ./nowhere"),
    ],
)
def test_bad_input(any_runtime, command, cause):
    assert cause in run_on(any_runtime, *command, status=1).stderr


@pytest.mark.parametrize("tool", TOOLS)
def test_help(any_runtime, tool):
    done = run_on(any_runtime, tool, "--help")
    assert done.stdout.startswith(f"Usage: {tool} ") and not done.stderr

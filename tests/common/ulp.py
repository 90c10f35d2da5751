"""Running clcspv-ulp from a test."""

import json

from tests.conftest import run_on


def measure(runtime, *arguments, status=None):
    """The rows of its report, by function and type."""
    done = run_on(runtime, "clcspv-ulp", "--json", *arguments, status=status)
    assert done.stdout.endswith("}\n"), f"exit status {done.returncode}\n{done.stdout[-500:]}\n{done.stderr}"
    return {(row["function"], row["type"]): row for row in json.loads(done.stdout)["results"]}


def within_bounds(runtime, *arguments):
    """The rows that were measured, after checking that none failed."""
    rows = measure(runtime, *arguments)
    failed = [json.dumps(row) for row in rows.values() if row["verdict"] == "FAILED"]
    assert not failed, "\n".join(failed)
    measured = {key: row for key, row in rows.items() if row["verdict"] == "ok"}
    assert measured
    return measured

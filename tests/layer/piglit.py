"""Run piglit's OpenCL program tests, unmodified, under the layer: what passes without it must pass with it.

A test is run without the layer only if it does not wholly pass with it.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from utils.runtimes import RUNTIMES

PIGLIT = next(Path("/usr/lib").glob("*/piglit"), Path("/usr/lib/piglit"))
WHOLE = "(the whole test)"
TIMEOUT = 600
LEFT_OUT = {
    "tests/cl/program/execute/bswap.cl": "it runs 24 work-items on buffers of 8, and corrupts the heap",
    "tests/cl/program/execute/clz-optimizations.cl": "it runs 34 work-items on buffers of 18, and corrupts the heap",
}


def list_tests():
    """Names and commands: the programs, then the tests of the calls that the layer takes over."""
    for folder in ("tests/cl/program", "generated_tests/cl"):
        for path in sorted((PIGLIT / folder).rglob("*")):
            if path.suffix in (".cl", ".program_test"):
                yield str(path.relative_to(PIGLIT)), [PIGLIT / "bin/cl-program-tester", path]
    for path in sorted(PIGLIT.glob("bin/cl-*")):
        if re.search("program|kernel|cl-custom", path.name) and path.name != "cl-program-tester":
            yield f"bin/{path.name}", [path]


def outcomes(command, environment):
    """The result of each subtest and of the whole, and the output."""
    try:
        done = subprocess.run(
            command, env=environment, cwd=PIGLIT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, timeout=TIMEOUT
        )
    except subprocess.TimeoutExpired:
        return {WHOLE: "timeout"}, ""
    output = done.stdout.decode(errors="replace")
    results = {WHOLE: "crash"}
    for line in re.findall(r"^PIGLIT: (\{.*\})", output, re.M):
        report = json.loads(line, strict=False)
        results |= report.get("subtest", {}) | ({WHOLE: report["result"]} if "result" in report else {})
    return results, output


def judge(command, environment, layer):
    """One of passed, lost and beyond (it does not pass without the layer either), and what was lost."""
    layered, output = outcomes(["clcspv", "run", *layer, "--", *command], environment)
    if set(layered.values()) == {"pass"}:
        return "passed", ""
    plain, _ = outcomes(command, environment)
    lost = [name for name, result in plain.items() if result == "pass" and layered.get(name) != "pass"]
    if lost:
        return "lost", f"{', '.join(lost[:4])}\n{output[-1500:]}"
    return "passed" if layered[WHOLE] == "pass" else "beyond", ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runtimes", nargs="*", default=["clover", "pocl", "intel"], metavar="RUNTIME")
    parser.add_argument("--target", default="generic")
    parser.add_argument("--road", default="auto", choices=["auto", "spirv", "source"])
    parser.add_argument("--only", default="", metavar="REGEX", help="of the tests' paths")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every Nth of them")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    tests = {name: command for name, command in list_tests() if re.search(options.only, name)}
    tests = dict(list(tests.items())[:: options.every])
    if not tests:
        sys.exit("no test was found: install the package piglit, or widen --only")
    for name in LEFT_OUT.keys() & tests.keys():
        print(f"left out {name}: {LEFT_OUT[name]}")
        del tests[name]
    failed = False
    layer = ["--target", options.target, "--road", options.road]
    with tempfile.TemporaryDirectory() as cache, ThreadPoolExecutor(options.jobs) as pool:
        for runtime in (RUNTIMES[name] for name in options.runtimes):
            if not runtime.present:
                sys.exit(runtime.absence)
            environment = runtime.environment() | {"CLCSPV_CACHE_DIR": cache, "PIGLIT_SOURCE_DIR": str(PIGLIT)}
            counts = dict.fromkeys(("passed", "lost", "beyond"), 0)
            jobs = {name: pool.submit(judge, command, environment, layer) for name, command in tests.items()}
            for name, job in jobs.items():
                verdict, details = job.result()
                counts[verdict] += 1
                print(f"{runtime.name} {verdict} {name} {details}".rstrip(), flush=True)
            print(
                f"{runtime.name}: {counts['passed']} pass with the layer, {counts['lost']} pass only without it, "
                f"{counts['beyond']} are skipped or fail either way"
            )
            failed |= counts["lost"] > 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())

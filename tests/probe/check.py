"""Probe each runtime, check its profile on other inputs, and time what the profile changes beside its base target."""

import argparse
import json
import re
import statistics
import subprocess
import sys

from utils.runtimes import BUILD, RUNTIMES


def check(runtime, limit, names):
    def tool(*words):
        done = subprocess.run(
            [*map(str, words), "--json"], env=runtime.environment(), stdout=subprocess.PIPE, text=True
        )
        return json.loads(done.stdout)["results"]

    profile = BUILD / f"{runtime.name}.ini"
    subprocess.run(["clcspv-probe", "--max-ulp", limit, "-o", profile, *names], env=runtime.environment(), check=True)
    text = profile.read_text()
    base = re.search(r"^base = (\S+)", text, re.M)[1]
    changed = re.findall(r"^ +(\w+):(\w+)", text, re.M)
    print(f"{runtime.name}: base {base}, {len(changed)} changes, in {profile}", flush=True)

    rows, ratios = tool("clcspv-ulp", "--target", profile, "--max-ulp", limit, "--width", "some", *names), {}
    for kind in sorted({kind for _, kind in changed}):
        chosen = [name for name, its_kind in changed if its_kind == kind]
        rows += tool("clcspv-ulp", "--target", profile, "--max-ulp", limit, "--seed", 1, "--type", kind, *chosen)
        forms = f"--form={kind},{kind}4,{kind}8"
        for row in tool("clcspv-bench", "--target", profile, "--beside", base, "--keep-native", forms, *chosen):
            ratios[f"{row['function']} on {row['form']}"] = row["ratio"]
    failed = [f"{row['function']}:{row['type']}" for row in rows if row["verdict"] == "FAILED"]
    print(f"{runtime.name}: {sum(row['verdict'] == 'ok' for row in rows)} pass, {len(failed)} fail {' '.join(failed)}")
    if ratios:
        worst = max(ratios, key=ratios.get)
        mean = statistics.geometric_mean(ratios.values())
        print(
            f"{runtime.name}: changed forms take {mean:.2f} of the base's time; at worst {ratios[worst]:.2f}, {worst}"
        )
    return not failed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="FUNCTION|GROUP")
    parser.add_argument("--runtime", action="append", choices=RUNTIMES)
    parser.add_argument("--max-ulp", default="4")
    options = parser.parse_args()
    runtimes = [RUNTIMES[name] for name in options.runtime or ("clover", "pocl", "intel")]
    return int(not all([check(runtime, options.max_ulp, options.names) for runtime in runtimes]))


if __name__ == "__main__":
    sys.exit(main())

"""`ninja performance` runs the benchmarks and renews docs/performance.md."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    # Debian's Python, which has Debian's Matplotlib.
    steps = "utils/install-packages python3-matplotlib && /usr/bin/python3 -B -m utils.bench.report"
    p.task("performance", ["env", "-C", p.source("."), "sh", "-c", steps])

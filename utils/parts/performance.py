"""`ninja performance` runs the benchmarks of single functions, and `ninja programs` that of whole kernels."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    # Debian's Python, which has Debian's Matplotlib.
    steps = "utils/install-packages python3-matplotlib && /usr/bin/python3 -B -m utils.bench.report"
    p.task("performance", ["env", "-C", p.source("."), "sh", "-c", steps])
    p.task("programs", p.python_command("utils.bench.programs", "--write"))

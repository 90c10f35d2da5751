"""The benchmarks: `ninja performance` of single functions, `programs` of whole kernels, `real-programs` of others'."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    # Debian's Python, which has Debian's Matplotlib.
    steps = "utils/install-packages python3-matplotlib && /usr/bin/python3 -B -m utils.bench.report"
    p.task("performance", ["env", "-C", p.source("."), "sh", "-c", steps])
    p.task("programs", p.python_command("utils.bench.programs", "--write"))
    p.task("real-programs", p.python_command("utils.bench.real_programs", "--write"))

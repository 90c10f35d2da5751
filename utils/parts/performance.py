"""The benchmarks: `ninja performance` of single functions, `programs` of whole kernels, `real-programs` of others'."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    # Debian's Python, which has Debian's Matplotlib.
    steps = "utils/install-packages python3-matplotlib libsleef-dev && /usr/bin/python3 -B -m utils.bench.report"
    p.task("performance", ["env", "-C", p.source("."), "sh", "-c", steps])
    p.task("programs", p.python_command("utils.bench.programs", "--write"))
    p.task("real-programs", p.test_command("utils.bench.real_programs", "--write"))
    p.task("host-bench", p.python_command("utils.bench.host", "--write"))
    p.task("soft-double-bench", p.python_command("utils.bench.soft_double"))
    # For the warnings and the linter: the benchmark builds its own, with Clang's runtime library.
    p.default(*p.objects([p.source("utils/bench/soft_peer.c")]))

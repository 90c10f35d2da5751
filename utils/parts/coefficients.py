"""`ninja coefficients` rewrites the committed coefficients. The build itself never runs Sollya."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    p.task("coefficients", p.python_command("utils.coefficients"), needs=())

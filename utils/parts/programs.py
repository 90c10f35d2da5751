"""The long run of tests/programs/."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    p.task("generated-programs", p.test_command("tests.programs.campaign"))

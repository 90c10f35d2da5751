"""The program that the linker's tests run."""

from utils.plan import Plan


def plan(p: Plan) -> None:
    wrapped = ",".join(f"--wrap={name}" for name in ("malloc", "calloc", "realloc", "free"))
    objects = p.objects([p.source("tests/link/starve.c")])
    p.default(p.program("tests/starve", [*objects, "lib/libclcspv.a"], [f"-Wl,{wrapped}"]))

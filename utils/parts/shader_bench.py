"""The benchmark of whole shaders, `ninja shaders`, and its Vulkan program, which is not installed."""

from utils.parts import runtime
from utils.plan import Plan


def plan(p: Plan) -> None:
    if not p.tools.has_vulkan:
        return
    own = p.objects(p.glob("utils/bench/shader_worker/*.c"), runtime.flags(p))
    shared = [p.object_of(file) for file in p.glob("tools/vulkan/*.c")]
    p.default(p.program("bench/shader-worker", [*own, *shared, runtime.ARCHIVE], ["-lvulkan"]))
    p.task("shaders", p.python_command("utils.bench.shaders", "--write"))

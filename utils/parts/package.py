"""The man pages, the source tarball, and the checks of the packages and of other versions of LLVM and processors."""

from pathlib import Path

from utils.dist import NAME
from utils.plan import Plan

WITH_BACK_END = """\
utils/install-packages clang-22 llvm-22 &&
./configure.py --llvm 22 --translator none --build-dir "$CLCSPV_BUILD/back-end" &&
ninja -C "$CLCSPV_BUILD/back-end" test"""


def plan(p: Plan) -> None:
    for page in p.glob("man/*.1"):
        p.install(page, f"share/man/man1/{Path(page).name}")
    p.task("dist", p.python_command("utils.dist", f"{NAME}.tar.xz"), needs=())
    p.task("package-check", p.pytest_command("-v", "tests/package/debian_packages.py"), needs=())
    p.task("readme-check", p.pytest_command("-v", "tests/package/new_user.py"), needs=())
    for machine in ("i386", "aarch64"):
        p.task(f"{machine}-check", p.pytest_command("-v", "tests/package/other_machines.py", "-k", machine))
    p.task("back-end-check", ["env", "-C", p.source("."), "sh", "-c", WITH_BACK_END.replace("\n", " ")], needs=())

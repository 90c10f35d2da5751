"""Follows the README's commands in a fresh root of each release: `ninja readme-check`.

Debian 13 also runs the tests, and so shows the build with LLVM 19. The transcripts stay in the build folder.
"""

import re

import pytest

from tests.package.roots import RELEASES, fresh_root
from utils.dist import NAME, write_tarball
from utils.runtimes import BUILD, CACHE, ROOT

COMMANDS = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)).splitlines()


def readme_command(start):
    return next(command for command in COMMANDS if command.startswith(start))


@pytest.mark.parametrize("release", RELEASES)
def test_readme(release):
    with fresh_root(release, "readme") as root, open(BUILD / f"readme-{release}.log", "w", buffering=1) as log:

        def follow(folder, command, **keywords):
            log.write(f"$ {command}\n")
            return root.run(f"PATH=/usr/local/bin:$PATH; cd {folder}; {command}", log=log, **keywords)

        source = f"/root/{NAME}"
        write_tarball(root.path / "tmp/source.tar.xz")
        follow("/root", "apt-get install -qq -y xz-utils; tar -xf /tmp/source.tar.xz")
        assert "tgamma(x)" in follow(source, readme_command("utils/quickstart demo"))
        if release == "trixie":
            # The root has no micromamba, so it borrows the runtimes that are here.
            here = [name for name in ("pocl", "intel", "lavapipe", "spirv", "tools") if (CACHE / name).exists()]
            lent = {CACHE / name: CACHE / name for name in here}
            follow(source, f"XDG_CACHE_HOME={CACHE.parent} {readme_command('utils/quickstart test')}", lent=lent)

        follow(source, readme_command("./configure.py"))
        follow(
            "/tmp", f"cp {source}/build/examples/compare .; cp {source}/examples/functions.cl kernel.cl; rm -r {source}"
        )
        follow("/tmp", "printf '[profile]\nbase = generic\nnative = exp log10 tan pow erfc tgamma' >native.ini")
        follow("/tmp", "clcspv compile --target native.ini kernel.cl -o kernel.spv")
        program = "#!/bin/sh\nLP_CL=1 RUSTICL_ENABLE=llvmpipe exec ./compare linked.spv kernel.cl"
        follow("/tmp", f"echo '{program}' >program; chmod +x program")
        for start in ("clcspv link", "clcspv compile"):
            follow("/tmp", f"rm -f linked.spv; {readme_command(start)}")
            assert "__clc_tgamma" in follow("/tmp", "spirv-dis linked.spv | grep OpName")
        rows = follow("/tmp", readme_command("clcspv run")).splitlines()[-6:]
        assert all(float(error) < 1 for row in rows for error in row.split()[-2:])

"""Installing or removing the Mesa package leaves no user on kernels that were cached with the other library."""

import os
import sys

import pytest
from linking import run

from tests.conftest import need
from utils.mesa.drivers import DRIVERS
from utils.runtimes import ROOT

SOURCE = "kernel void k(global int *p) { *p = as_int(tgamma(*p + 30.3f)); }"
pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="a maintainer script runs as root")


def forget_kernels(folder, *homes):
    """Runs the package's function on a system whose users have these homes."""
    accounts = "".join(f"user:x:1:1::{home}:/bin/sh\n" for home in homes)
    (folder / "accounts").write_text(accounts)
    script = f'. {ROOT}/debian/forget-kernels.sh; getent() {{ cat "{folder}/accounts"; }}; forget_kernels'
    run("env", "-u", "XDG_CACHE_HOME", "-u", "MESA_SHADER_CACHE_DIR", "sh", "-ec", script)


def test_rusticl_builds_its_kernels_again(tmp_path):
    driver = DRIVERS["rusticl"]
    need(not driver.obstacle(), driver.obstacle())
    (tmp_path / ".cache").mkdir()

    def result(*prefix):
        variables = [f"{name}={value}" for name, value in driver.environment().items()]
        caching = ["env", "-u", "MESA_SHADER_CACHE_DISABLE", f"MESA_SHADER_CACHE_DIR={tmp_path}/.cache"]
        return run(
            "env", *variables, *prefix, *caching, sys.executable, ROOT / "tests/layer/evaluate.py", SOURCE, ""
        ).stdout

    theirs = result()
    assert list(tmp_path.glob(".cache/mesa_shader_cache*"))
    forget_kernels(tmp_path, tmp_path)
    assert result(*driver.prefix) != theirs
    forget_kernels(tmp_path, tmp_path)
    assert result() == theirs


def test_nothing_else_goes(tmp_path):
    kept = [tmp_path / "a b/.cache/other/file", tmp_path / "roots/mesa_shader_cache/file"]
    gone = tmp_path / "a b/.cache/mesa_shader_cache_db/file"
    for file in (*kept, gone):
        file.parent.mkdir(parents=True)
        file.touch()
    (tmp_path / "sly").mkdir()
    (tmp_path / "sly/.cache").symlink_to(tmp_path / "roots")
    os.lchown(tmp_path / "sly/.cache", 65534, 65534)
    forget_kernels(tmp_path, tmp_path / "a b", tmp_path / "sly", "/nonexistent")
    assert all(file.exists() for file in kept) and not gone.parent.exists()

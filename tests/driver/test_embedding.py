"""libclcspv inside another program: the manual's example, and threads."""

import re
import shlex
import sys
from pathlib import Path

import pytest
from driving import unlinked, write
from linking import build_on_demand, run, sanitized

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
DOUBLES = "kernel void wave(global double *p) { *p = sin(*p); }"
KERNEL = """
kernel void tone(image2d_t picture, float gain, global float *out) {
    *out = exp(gain) + log(gain) + sqrt(gain) + get_image_width(picture);
}"""


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run(
        "env",
        "-C",
        build,
        "-u",
        "DESTDIR",
        f"PYTHONPATH={ROOT}",
        sys.executable,
        "-B",
        "-m",
        "utils.plan.install",
        "install.json",
        folder,
    )
    return folder


@pytest.mark.parametrize("kind", ["shared", "static"])
def test_the_manuals_program_builds_through_pkg_config_and_runs(prefix, tmp_path, kind):
    source = write(tmp_path, "example.c", re.search(r"```c\n(.*?)```", (ROOT / "docs/driver.md").read_text(), re.S)[1])
    asked = run("env", f"PKG_CONFIG_PATH={prefix}/lib/pkgconfig", "pkg-config", "--cflags", "--libs", "clcspv")
    flags = shlex.split(asked.stdout.decode())
    # The static build names neither inih nor SPIRV-Tools, so it shows that a driver can leave both out.
    flags = ["-Wl,-Bstatic", *flags, "-Wl,-Bdynamic"] if kind == "static" else flags
    program = prefix / f"bin/example-{kind}"
    run("cc", "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror", source, *flags, "-o", program)
    assert kind == "shared" or b"spirv-link" not in program.read_bytes()

    example = ["env", f"LD_LIBRARY_PATH={prefix}/lib", program]
    done = run(
        *example, write(tmp_path, "tone.spv", unlinked(tmp_path, KERNEL, "exp log sqrt")), "-cl-fast-relaxed-math"
    )
    assert done.stdout.decode().splitlines() == [
        "2 builtins linked in, 1 left",
        "kernel tone",
        "  image2d_t picture: 8 bytes",
        "  float gain: 4 bytes",
        "  float* out: 8 bytes",
        "  uint4 __clc_image_size_0: 16 bytes, set by the driver from argument 0",
    ]
    refused = run(*example, write(tmp_path, "wave.spv", unlinked(tmp_path, DOUBLES, "sin")), status=1)
    assert (
        refused.stderr == b"the example device lacks the capability Float64, needed by sin on double in kernel wave"
        b"; --soft-double does without\n"
    )


@pytest.mark.parametrize("library, option", [("libclcspv.so", "-D"), ("libclcspv.a", "-g")])
def test_just_the_headers_functions_are_exported(build, library, option):
    declared = set(re.findall(r"CLCSPV_API [^(]*\b(clcspv_\w+)\(", (ROOT / "headers/clcspv.h").read_text()))
    listed = run("nm", option, "--defined-only", build / "lib" / library).stdout.decode()
    assert set(re.findall(r"^\w+ \w (\S+)", listed, re.M)) == declared


def test_one_library_serves_many_threads(tmp_path):
    module = write(tmp_path, "tone.spv", unlinked(tmp_path, KERNEL.replace("exp(", "sin("), "sin log sqrt"))
    doubles = write(tmp_path, "wave.spv", unlinked(tmp_path, DOUBLES, "sin"))
    build_on_demand("tests/threads")
    done = run(*sanitized("tests/threads"), HERE / "sample.ini", module, doubles)
    assert (done.stdout, done.stderr) == (b"200 links agree\n", b"")

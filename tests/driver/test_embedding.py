"""libclcspv inside another program: the example, and threads."""

import re
import shlex
import sys
from pathlib import Path

import pytest
from driving import unlinked, write
from linking import build_on_demand, run, sanitized

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
EXAMPLE = ROOT / "examples/driver"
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


def by_pkg_config(prefix, folder, kind):
    def ask(*words):
        return (
            run("env", f"PKG_CONFIG_PATH={prefix}/lib/pkgconfig", "pkg-config", *words, "clcspv")
            .stdout.decode()
            .strip()
        )

    flags = shlex.split(ask("--cflags", "--libs"))
    # The static build names neither inih nor SPIRV-Tools, so it shows that a driver can leave both out.
    flags = (
        ["-Wl,-Bstatic", *flags, "-Wl,-Bdynamic"]
        if kind == "static"
        else [*flags, f"-Wl,-rpath,{ask('--variable=libdir')}"]
    )
    flags += [f'-DTARGET_DIR="{ask("--variable=targetdir")}"', "-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
    run("cc", EXAMPLE / "driver.c", *flags, "-o", folder / "driver")
    return folder / "driver"


def by_cmake(prefix, folder, kind):
    run("cmake", "-GNinja", "-S", EXAMPLE, "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return folder / ("driver" if kind == "shared" else "driver-static")


@pytest.mark.parametrize("kind", ["shared", "static"])
@pytest.mark.parametrize("make", [by_pkg_config, by_cmake])
def test_the_example_builds_and_runs_from_a_private_prefix(prefix, tmp_path, make, kind):
    program = make(prefix, tmp_path, kind)
    assert kind == "shared" or not re.search(b"spirv-link|libinih", program.read_bytes())

    example = ["env", "-i", program]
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


def test_a_driver_does_not_export_the_static_library(build, tmp_path):
    whole = ["-Wl,--whole-archive", build / "lib/libclcspv.a", "-Wl,--no-whole-archive"]
    run("cc", "-shared", "-fPIC", f"-I{ROOT}/headers", EXAMPLE / "driver.c", *whole, "-o", tmp_path / "driver.so")
    assert run("nm", "-D", "--defined-only", "-j", tmp_path / "driver.so").stdout.split() == [b"main"]


def test_one_library_serves_many_threads(tmp_path):
    module = write(tmp_path, "tone.spv", unlinked(tmp_path, KERNEL.replace("exp(", "sin("), "sin log sqrt"))
    doubles = write(tmp_path, "wave.spv", unlinked(tmp_path, DOUBLES, "sin"))
    build_on_demand("tests/threads")
    done = run(*sanitized("tests/threads"), HERE / "sample.ini", module, doubles)
    assert (done.stdout, done.stderr) == (b"200 links agree\n", b"")

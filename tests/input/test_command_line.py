"""Each way to spell a command of clcspv, and what it says of a bad one."""

import json
import shlex

import pytest
from linking import CLCSPV, link, run

from tests.conftest import need_translator
from tests.link.modules import calling

ENVIRONMENTS = pytest.mark.parametrize("environment", ["-uPOSIXLY_CORRECT", "POSIXLY_CORRECT=1"])


def clcspv(folder, words, environment="-uPOSIXLY_CORRECT", **more):
    return run("env", "-C", folder, environment, CLCSPV, *shlex.split(words), **more)


@ENVIRONMENTS
@pytest.mark.parametrize(
    ("words", "output"),
    [
        ("--target cpu -o out in.spv", "out"),
        ("in.spv -o=out --target=cpu", "out"),
        ("--target generic -o first in.spv --target cpu -o out", "out"),
        ("--target cpu - -o =out", "=out"),
        ("--target cpu - -o==a=b", "=a=b"),
        ("--target cpu -o -- in.spv", "--"),
        ("--target cpu -o --target -- -h", "--target"),
        ("-cl-mad-enable in.spv -cl-std=CL2.0 --target cpu -o out --", "out"),
    ],
)
@pytest.mark.parametrize("command", ["link", "compile"])
def test_files_and_values(tmp_path, environment, command, words, output):
    module = calling("exp")
    for name in "in.spv", "-h":
        (tmp_path / name).write_bytes(module)
    clcspv(tmp_path, f"{command} {words}", environment, data=module)
    assert {path.name for path in tmp_path.iterdir()} == {"in.spv", "-h", output}
    assert (tmp_path / output).read_bytes() == link(module, "cpu")


@ENVIRONMENTS
def test_build_options_reach_the_compiler_in_order(tmp_path, environment):
    (tmp_path / "one").mkdir()
    (tmp_path / "one/a.h").write_text("#warning unheard\n")
    (tmp_path / "-o").mkdir()
    (tmp_path / "-o/b.h").write_text("kernel void NAME(global int *p) { *p = 1; }\n")
    source = b"""#include "a.h"
        #include "b.h"
        #if A != 1 || B != 2 || defined C || defined D || __OPENCL_C_VERSION__ != 200 || !__FAST_RELAXED_MATH__
        #error an option was lost
        #endif
    """
    words = "-DA=1 -D B=2 -DC -UC -m64 - -D D -U D -Ione -I -o -w -Werror -cl-std=CL2.0 -cl-fast-relaxed-math -m32"
    module = clcspv(tmp_path, f"compile {words} -DNAME=k --spirv-version=1.0 --emit spv -o -", environment, data=source)
    report = json.loads(clcspv(tmp_path, "info - --json", environment, data=module.stdout).stdout)
    assert (report["pointer_bits"], [kernel["name"] for kernel in report["kernels"]]) == (32, ["k"])


def test_werror_and_g(tmp_path):
    source = b"#warning heard\nkernel void k() {}\n"
    assert b"error: heard" in clcspv(tmp_path, "compile - -o - -Werror", data=source, status=1).stderr
    need_translator("writes no lines")
    words = "compile - -o - --spirv-version 1.4"
    plain, debug = (clcspv(tmp_path, f"{words} {option}", data=source).stdout for option in ("", "-g"))
    assert len(debug) > len(plain)


@pytest.mark.parametrize("option", ["-create-library", "--create-library"])
def test_create_library(tmp_path, option):
    module = clcspv(tmp_path, "compile - -o -", data=b"int absent(); kernel void k() { absent(); }").stdout
    assert b"absent" in clcspv(tmp_path, "link - -o -", data=module, status=1).stderr
    assert b"absent" in clcspv(tmp_path, f"link - -o - {option}", data=module).stdout


@ENVIRONMENTS
@pytest.mark.parametrize("options", ["--target cpu --fallback", "--fallback --target=cpu --"])
def test_run_stops_at_the_program(tmp_path, environment, options):
    program = """sh -c 'echo $CLCSPV_TARGET $CLCSPV_FALLBACK "$@"' sh --target x -h -- -o"""
    assert clcspv(tmp_path, f"run {options} {program}", environment).stdout == b"cpu 1 --target x -h -- -o\n"


@pytest.mark.parametrize("words", ["link -h", "compile a --bad --help", "link -o -h", "run --target cpu -h", "info -h"])
def test_help(tmp_path, words):
    done = clcspv(tmp_path, words)
    assert done.stdout.decode().startswith(f"clcspv {words.split()[0]} ") and not done.stderr


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "no command was given"),
        ("lnk", "unknown command 'lnk'"),
        ("link -o out", "no input was given"),
        ("link in", "no output was given: add -o FILE"),
        ("link in -o", "-o needs a file name"),
        ("link in -o=", "-o needs a file name"),
        ("link in -o ''", "-o needs a file name"),
        ("link in --target", "--target needs a name or a profile"),
        ("link in --image-arguments=1", "--image-arguments takes no value"),
        *((f"link in {word}", f"unknown option '{word}'") for word in ("-DX", "-w", "-m32", "--emit=ptx", "--tar=x")),
        *(
            (f"compile in {word}", f"unknown option '{word}'")
            for word in ("-c", "-cl-fast", "-create-library", "-m16", "-wg", "-Wall", "-O2", "-xyz", "-oout", "--json")
        ),
        ("compile in -D", "-D needs a value"),
        ("compile a b -o out", "more than one input: a and b"),
        ("compile in --emit", "--emit takes spv, llvm or ptx"),
        ("compile in --emit=asm", "--emit takes spv, llvm or ptx"),
        ("compile in --arch", "--arch takes sm_NN or gfxNNN"),
        ("compile in --spirv-version 1.7", "--spirv-version takes 1.0 to 1.6"),
        ("info a -- b", "more than one input: a and b"),
        ("info --json=yes a", "--json takes no value"),
        ("run --target= true", "--target needs a name or a profile"),
        ("run --image-arguments true", "unknown option '--image-arguments'"),
        ("run --fallback --", "no program was given"),
        ("targets all", "targets takes no argument, but got 'all'"),
    ],
)
def test_bad_usage(tmp_path, words, message):
    done = clcspv(tmp_path, words, status=2)
    assert (done.stdout, done.stderr.decode()) == (b"", f"clcspv: {message}\nTry `clcspv --help`.\n")

"""A failed run or a full disk leaves an existing output as it was."""

import os
import shlex

import pytest
from linking import CLCSPV, compile_and_link, link, profile, run

from tests.conftest import need
from tests.link.modules import calling

SOURCE = b"kernel void k(global float *p) { *p = sin(*p); }\n"
UNSHARE = "unshare", "-rm" if os.geteuid() else "-m"
COMMANDS = ("link", "compile")


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(params=[(command, output) for command in COMMANDS for output in ("old", "input")], ids="-".join)
def job(request, tmp_path):
    """A command whose output is another file or its own input, and the folder of both."""
    command, output = request.param
    folder = tmp_path / "files"
    folder.mkdir()
    (folder / "input").write_bytes(SOURCE if (command, output) == ("compile", "old") else calling("sin"))
    (folder / "old").write_bytes(b"old")
    return [CLCSPV, command, folder / "input", "-o", folder / output], folder


def test_a_failure_at_the_first_or_last_step(job, tmp_path):
    command, folder = job
    before = contents(folder)
    run(*command, "--target", profile(tmp_path, "[device]\ncapabilities = Addresses"), status=1)
    assert contents(folder) == before
    (folder / "input").write_bytes(before["input"][:-4])
    run(*command, status=1)
    assert contents(folder) == before | {"input": before["input"][:-4]}


@pytest.mark.parametrize("limit", [0, 4096])
def test_a_limit_on_the_size_of_files(job, limit):
    command, folder = job
    before = contents(folder)
    assert b"File too large" in run("prlimit", f"--fsize={limit}", *command, status=1).stderr
    assert contents(folder) == before


def test_a_full_disk(job, tmp_path):
    need(run(*UNSHARE, "true", status=None).returncode == 0, "no private mount namespace can be made")
    command, folder = job
    before = contents(folder)
    # The disk has room for the two files and one page more, so the write fails midway.
    script = f"""
        cp -r files saved && mount -t tmpfs -o size={3 * os.sysconf("SC_PAGESIZE")} none files && cp saved/* files
        {shlex.join(map(str, command))}
        status=$? && cp -r files after && exit $status
    """
    done = run("env", "-C", tmp_path, *UNSHARE, "sh", "-c", script, status=1)
    assert b"No space left on device" in done.stderr and contents(tmp_path / "after") == before


def test_success_replaces_the_file_and_keeps_its_mode(job):
    command, folder = job
    expected = run(*command[:-1], "-").stdout
    command[-1].chmod(0o640)
    run(*command)
    assert command[-1].read_bytes() == expected and command[-1].stat().st_mode & 0o777 == 0o640
    assert set(contents(folder)) == {"input", "old"}


@pytest.mark.parametrize("words", ["link - -o /dev/full", "link - -o - >/dev/full", "info --json - >/dev/full"])
def test_a_full_device_is_an_error(words):
    assert b"cannot write" in run("sh", "-c", f'"$0" {words}', CLCSPV, data=calling("exp"), status=1).stderr


def test_a_symbolic_link_stays_one(tmp_path):
    (tmp_path / "link").symlink_to("real")
    for name in "exp", "log":
        run(CLCSPV, "link", "-", "-o", tmp_path / "link", data=calling(name))
        assert (tmp_path / "link").is_symlink() and (tmp_path / "real").read_bytes() == link(calling(name))
    (tmp_path / "loop").symlink_to("loop")
    assert b"symbolic links" in run(CLCSPV, "link", "-", "-o", tmp_path / "loop", data=calling("exp"), status=1).stderr


def test_the_umask_applies_to_a_new_file_only(tmp_path):
    output = tmp_path / "out.spv"
    for umask in "027", "077":
        run("sh", "-c", f'umask {umask} && "$0" link - -o "$1"', CLCSPV, output, data=calling("exp"))
        assert output.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize(
    "words",
    [
        "compile k.cl -o k.cl",
        "compile k.cl -o ./link",
        "compile k.spv --emit llvm -o k.spv",
        "compile --target p.ini k.cl -o p.ini",
        "link --target p.ini k.spv -o p.ini",
    ],
)
def test_an_output_may_not_take_the_place_of_a_source(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    source = "kernel void k(global float *p) { *p = exp(*p); }"
    files = {"k.cl": source.encode(), "k.spv": compile_and_link(source), "p.ini": b"[profile]\nbase = generic\n"}
    for name, contents in files.items():
        (tmp_path / name).write_bytes(contents)
    (tmp_path / "link").symlink_to("k.cl")
    assert b"would overwrite" in run(CLCSPV, *words.split(), status=1).stderr
    run(CLCSPV, "compile", "k.spv", "-o", "k.spv")
    assert {name: (tmp_path / name).read_bytes() for name in files} == files

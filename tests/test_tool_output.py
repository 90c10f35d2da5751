"""What clcspv-ulp, clcspv-bench and clcspv-probe write: a failure keeps the old file, and a name stays text."""

import json
import os
import shutil
import subprocess
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.conftest import need, need_runtime, run_on
from utils.suite.tables import read_rows

ULP = ["clcspv-ulp", "--type=float", "--width=1", "--samples=100", "exp"]
BENCH = ["clcspv-bench", "--form=float", "--rounds=1", "fabs"]
PROBE = ["clcspv-probe", "--type=float", "--samples=100", "--base=generic", "fabs"]
WRITERS = {"plot": [*ULP, "--plot"], "results": [*ULP, "--results"], "profile": [*PROBE, "-o"]}
STARTS = {"plot": "<svg", "results": "function\t", "profile": "# Written by"}
OLD = "\t".join(["old"] * 11) + "\n"
"""It has the columns of a results file."""

ODD = os.fsdecode('é "\\<b>&\x1b[2J\t\n\x9b\u202e'.encode() + b"\xff\xc0\xaf\xed\xa0\x80\xe2\x82")
SHOWN = 'é "\\<b>&' + r"\x1b[2J\x09\x0a\xc2\x9b\xe2\x80\xae\xff\xc0\xaf\xed\xa0\x80\xe2\x82"


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "mes données" / "résultat 1"
    path.parent.mkdir()
    path.write_text(OLD)
    return path


def is_untouched(old):
    return old.read_text() == OLD and list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("kind", WRITERS)
def test_a_new_file_keeps_the_link_and_the_mode(any_runtime, old, tmp_path, kind):
    old.chmod(0o640)
    link = tmp_path / "link"
    link.symlink_to(old)
    run_on(any_runtime, *WRITERS[kind], link)
    assert link.is_symlink() and old.read_text().startswith(STARTS[kind])
    assert old.stat().st_mode & 0o777 == 0o640 and list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("kind", WRITERS)
def test_a_failed_run_keeps_the_old_file(any_runtime, old, kind):
    fault = "--base=absent" if kind == "profile" else "--target=absent"
    assert "absent" in run_on(any_runtime, *WRITERS[kind], old, fault, status=1).stderr
    assert is_untouched(old)


FULL_DISK = """
folder=$1/small old=$2
shift 2
mkdir "$folder" && mount -t tmpfs -o size=64k small "$folder" && cp "$old" "$folder/file" || exit
cat /dev/zero >"$folder/filler" 2>/dev/null
"$@" "$folder/file" >/dev/null
status=$?
ls -A "$folder" && cat "$folder/file" && exit $status
"""


@pytest.mark.parametrize("kind", WRITERS)
def test_a_full_disk_keeps_the_old_file(any_runtime, old, tmp_path, kind):
    private = ["unshare", "--map-root-user", "--mount"]
    need(subprocess.run([*private, "true"]).returncode == 0, "user namespaces are not allowed")
    done = run_on(any_runtime, *private, "sh", "-c", FULL_DISK, "sh", tmp_path, old, *WRITERS[kind], status=1)
    assert "/small/file: No space left on device" in done.stderr
    assert done.stdout == f"file\nfiller\n{OLD}"


def test_a_profile_that_breaks_its_limit_replaces_none(old):
    """amdgcn's rsqrt rests on an instruction that is rough here, and this runtime's own is not good enough either."""
    options = ["--type=float", "--samples=100", "--base=amdgcn", "--max-ulp=1", "rsqrt", "-o", old]
    done = run_on(need_runtime("intel"), "clcspv-probe", *options, status=1)
    assert "NOTHING meets the limit" in done.stdout and "the old file stays" in done.stderr
    assert is_untouched(old)


@pytest.mark.parametrize("kind", ["plot", "profile"])
@pytest.mark.parametrize(("name", "cause"), [("absent/file", "No such file or directory"), (".", "Is a directory")])
def test_a_bad_path_is_refused_before_measuring(any_runtime, tmp_path, kind, name, cause):
    done = run_on(any_runtime, *WRITERS[kind], tmp_path / name, status=1)
    assert (done.stdout, done.stderr) == ("", f"{WRITERS[kind][0]}: cannot write {tmp_path / name}: {cause}\n")


def test_a_pipe_can_be_the_file(any_runtime):
    assert "</svg>" in run_on(any_runtime, *WRITERS["plot"], "/dev/stdout").stdout


@pytest.mark.parametrize("command", [ULP, BENCH, PROBE, ["clcspv-ulp", "--help"]], ids=" ".join)
def test_lost_output_is_an_error(any_runtime, command):
    done = run_on(any_runtime, "sh", "-c", '"$@" >/dev/full', "sh", *command, status=1)
    assert "cannot write to standard output" in done.stderr


def test_a_base_in_a_folder_is_found_from_the_profile(any_runtime, build, old, tmp_path):
    folder = f"ma cible préférée, {'très ' * 12}longue"
    shutil.copytree(build / "share/libclc-spirv/generic", tmp_path / folder)
    profile = old.with_name("mon profil é.ini")
    run_on(any_runtime, "env", "-C", tmp_path, *PROBE, f"--base=./{folder}", "-o", profile)
    assert "1 passed" in run_on(any_runtime, *ULP, "--target", profile).stdout


def is_plain(text):
    return text.replace("\n", "").isprintable()


def test_the_name_of_a_profile(any_runtime, tmp_path):
    profile, shown = tmp_path / f"{ODD}.ini", f"{tmp_path}/{SHOWN}.ini"
    profile.write_text("[profile]\nbase = generic\n")
    ulp, bench = [*ULP, "--target", profile], [*BENCH, "--target", profile, "--beside", profile]
    results, plot = tmp_path / "results", tmp_path / "plot"

    table = run_on(any_runtime, *ulp, "--results", results).stdout
    assert shown in table and is_plain(table) and [row["target"] for row in read_rows(results)] == [shown]
    (row,) = json.loads(run_on(any_runtime, *ulp, "--json", "--results", results).stdout)["results"]
    assert (row["target"], row["unchanged"]) == (shown, True)
    run_on(any_runtime, *ulp, "--plot", plot)
    assert {node.tag.partition("}")[2] for node in ElementTree.parse(plot).iter()} == {"svg", "rect", "text", "path"}

    table = run_on(any_runtime, *bench).stdout
    assert table.count(shown) == 2 and is_plain(table)
    report = json.loads(run_on(any_runtime, *bench, "--json").stdout)
    assert report["target"] == report["beside"] == shown


def test_the_name_of_a_device(tmp_path):
    pocl = need_runtime("pocl")
    names = {"POCL_PLATFORM_NAME_OVERRIDE": ODD, "POCL_DRIVER_VERSION_OVERRIDE": ODD}
    odd = replace(pocl, variables=pocl.variables | names)
    profile, results = tmp_path / "device.ini", tmp_path / "results"

    run_on(odd, *PROBE, "-o", profile)
    assert profile.read_text().splitlines()[0].count(SHOWN) == 2
    table = run_on(odd, *ULP, "--target", profile, "--results", results).stdout
    assert table.startswith(SHOWN) and is_plain(table) and read_rows(results)[0]["device"].startswith(SHOWN)
    assert json.loads(run_on(odd, *BENCH, "--json").stdout)["device"].startswith(SHOWN)


@pytest.mark.parametrize("arguments", [[ODD], [f"--{ODD}"], [f"--device={ODD}"]], ids=["function", "option", "device"])
@pytest.mark.parametrize("tool", ["clcspv-ulp", "clcspv-bench", "clcspv-probe"])
def test_a_name_in_a_message(any_runtime, tool, arguments):
    done = run_on(any_runtime, tool, *arguments, status=None)
    assert done.returncode in (1, 2) and SHOWN in done.stderr and is_plain(done.stderr)


def test_a_build_log_keeps_its_lines_and_loses_its_controls():
    options = ["--source", "--build-options=-Dexp=\x1b\x1b"]
    lines = run_on(need_runtime("intel"), *ULP, *options, status=1).stderr.splitlines()
    assert len(lines) > 2 and "does not build the kernel" in "".join(lines) and all(map(is_plain, lines))

"""Configuring, rebuilding and installing, and the checks that every library goes through."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.linking import assemble, need_tool
from utils import coefficients
from utils.library import check
from utils.library.spirv import Grammar, Module
from utils.library.table import read_table
from utils.library.targets import read_target, read_targets
from utils.plan import ROOT
from utils.plan.tools import find_tools

LIBRARIES = [f"{target.name}/spirv{bits}.spv" for target in read_targets() for bits in (32, 64)]


def run(*command, **keywords):
    return subprocess.run([*map(str, command)], capture_output=True, text=True, **keywords)


def succeed(*command, **keywords):
    done = run(*command, **keywords)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def tools():
    return find_tools(None, None, {})


@pytest.fixture
def path_without(tmp_path):
    """Make a PATH with every program but those whose names start with the given text."""

    def make(start):
        folder = tmp_path / "bin"
        folder.mkdir()
        for name in os.listdir("/usr/bin"):
            if not name.startswith(start):
                (folder / name).symlink_to(f"/usr/bin/{name}")
        return folder

    return make


def refusal(tmp_path, *arguments, path=os.environ["PATH"]):
    command = [sys.executable, ROOT / "configure.py", "--build-dir", tmp_path / "build", *arguments]
    done = run(*command, env={"PATH": str(path)})
    assert done.returncode == 1 and "Traceback" not in done.stderr, done.stderr
    assert not (tmp_path / "build/build.ninja").exists()
    return done.stderr


@pytest.mark.parametrize(
    "program, package",
    [("clang", "clang-15"), ("opt", "llvm-"), ("spirv-val", "spirv-tools"), ("ninja", "ninja-build"), ("cc", "gcc")],
)
def test_missing_program_is_named_with_its_package(tmp_path, path_without, program, package):
    message = refusal(tmp_path, path=path_without(program))
    assert program in message.lower() and "is missing" in message and package in message


def test_translator_of_another_version_is_refused(tmp_path, tools):
    other = tmp_path / "llvm-spirv"
    other.write_text("#!/bin/sh\necho LLVM version 14.0.6\n")
    other.chmod(0o755)
    version = tools.llvm.version
    message = refusal(tmp_path, f"--llvm={version}", f"--translator={other}")
    assert f"from LLVM 14, not {version}" in message and f"llvm-spirv-{version}" in message


def test_only_a_new_llvm_can_do_without_the_translator(tmp_path):
    need_tool("clang-15", "clang-19")
    version = 15 if shutil.which("clang-15") else 19
    assert "only LLVM 22 and later" in refusal(tmp_path, f"--llvm={version}", "--translator=none")


@pytest.mark.parametrize("libdir", ["/elsewhere/lib", "lib/too/deep", "."])
def test_libraries_stay_near_the_prefix(tmp_path, libdir):
    done = run(sys.executable, "-B", ROOT / "configure.py", "--build-dir", tmp_path, "--libdir", libdir)
    assert done.returncode == 2 and "--libdir is one or two levels under the prefix" in done.stderr


def test_a_tilde_in_the_prefix_is_the_home_folder(tmp_path):
    command = [sys.executable, "-B", ROOT / "configure.py", "--build-dir=~/build", "--prefix=~/p"]
    succeed(*command, cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)})
    assert f"--prefix={tmp_path}/p" in (tmp_path / "build/arguments.json").read_text()


def test_others_can_read_what_is_installed_under_any_umask(build, tmp_path):
    command = [sys.executable, "-B", "-m", "utils.plan.install", "install.json", tmp_path / "p"]
    succeed(*command, cwd=build, env={"PYTHONPATH": str(ROOT)}, umask=0o077)
    modes = {path.stat().st_mode & 0o777 for path in (tmp_path / "p", *tmp_path.glob("p/**/*"))}
    assert modes == {0o755, 0o644}


def test_missing_headers_are_named_with_their_package(tmp_path):
    assert "spirv-headers" in refusal(tmp_path, f"SPIRV_HEADERS={tmp_path}")
    assert re.search(r"the header \S+\.h is missing: install the package \S+", refusal(tmp_path, "CPPFLAGS=-nostdinc"))


def test_rebuilds_follow_headers(tmp_path):
    source = tmp_path / "a source tree"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "build", "build-*", "__pycache__"))
    succeed(sys.executable, "-B", source / "configure.py")
    device, other_device = "device/generic64/units-math.float.bc", "device/generic64/units-primitives.float.bc"
    host = "obj/tools/clcspv/main.o"

    def rebuilt(touched=None):
        if touched:
            (source / touched).write_text((source / touched).read_text())
        output = succeed("ninja", "-C", source / "build", device, other_device, host)
        return {name for name in (device, other_device, host) if name in output}

    assert rebuilt() == {device, other_device, host}
    assert rebuilt() == set()
    assert rebuilt("generic/math/exp.coef.h") == {device}
    assert rebuilt("headers/clc/bits.h") == {device, other_device}
    assert rebuilt("headers/clcspv.h") == {host}


@pytest.mark.parametrize("library", LIBRARIES)
def test_shipped_library_is_valid_and_whole(build, tools, library):
    path = build / "share/libclc-spirv" / library
    succeed("spirv-val", "--target-env", "spv1.0", path)
    module = Module(path.read_bytes(), Grammar(tools.grammar))
    assert check.faults(module, read_target(path.parent.name), read_table()) == []


FAULTY = """
OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
OpCapability Float64
%std = OpExtInstImport "OpenCL.std"
OpMemoryModel Physical32 OpenCL
OpDecorate %sqrt LinkageAttributes "_Z10__clc_sqrtf" Export
{decoration}
%bool = OpTypeBool
%float = OpTypeFloat 32
%double = OpTypeFloat 64
%type = OpTypeFunction %float %float
%sqrt = OpFunction %float None %type
%x = OpFunctionParameter %float
%entry = OpLabel
{body}
OpReturnValue %x
OpFunctionEnd
"""
BRANCH = "%c = OpFOrdLessThan %bool %x %x\nOpBranchConditional %c %next %next\n%next = OpLabel"


@pytest.mark.parametrize(
    "target, decoration, body, fault",
    [
        ("generic", 'OpDecorate %other LinkageAttributes "other" Import', "", "other is used but not defined"),
        ("generic", "", "%y = OpFDiv %float %x %x", "uses OpFDiv, which the target does not declare"),
        ("cpu", "", "%y = OpExtInst %float %std exp %x", "uses exp, which the target does not declare"),
        ("generic", "", "%y = OpFConvert %double %x", "computes in double"),
        ("generic", "", "%y = OpFunctionCall %float %sqrt %x", "a call cycle: _Z10__clc_sqrtf"),
        ("cpu", "", "%y = OpExtInst %float %std sqrt %x", "a call cycle: _Z10__clc_sqrtf"),
        ("generic", "", BRANCH, "has a branch that lanes would not take together"),
    ],
)
def test_library_check_finds(tools, target, decoration, body, fault):
    def faults(decoration, body):
        module = Module(assemble(FAULTY.format(decoration=decoration, body=body)), Grammar(tools.grammar))
        return "\n".join(check.faults(module, read_target(target), read_table()))

    assert fault in faults(decoration, body)
    assert fault not in faults("", "")
    assert "the table lists exp for float, which is not defined" in faults("", "")


@pytest.mark.parametrize("recipe", coefficients.recipes(), ids=lambda recipe: recipe.stem)
def test_coefficients_are_what_their_recipe_gives(recipe):
    need_tool("sollya")
    assert recipe.with_suffix(".coef.h").read_text() == coefficients.header_text(recipe)


def test_every_coefficient_file_has_a_recipe():
    headers = {*ROOT.glob("generic/**/*.coef.h"), *ROOT.glob("targets/**/*.coef.h")}
    assert headers == {recipe.with_suffix(".coef.h") for recipe in coefficients.recipes()}

"""The man pages and debian/ say what the build makes, and nothing that is installed needs LLVM to load."""

import json
import os
import re

import pytest

from tests.conftest import need
from tests.linking import need_tool, run
from utils.plan import ROOT, VERSION

TOOLS = ("clcspv", "clcspv-ulp", "clcspv-bench", "clcspv-probe")
VULKAN_LAYER = "lib/libVkLayer_clcspv_builtins.so"
IMPLIED = {"--help", "--version"}


def options(text):
    return set(re.findall(r"(?<![\w-])--?[a-zA-Z][a-z0-9-]*(?![\w-])", text)) - IMPLIED


def installed(build):
    return json.loads((build / "install.json").read_text())


def test_every_tool_has_a_man_page(build):
    names = installed(build)
    assert {name for name in names if name.startswith("bin/")} == {f"bin/{tool}" for tool in TOOLS}
    assert all(f"share/man/man1/{tool}.1" in names for tool in TOOLS)


@pytest.mark.parametrize("tool", TOOLS)
def test_man_page_has_the_options_and_defaults_of_help(build, tool):
    usage = run(build / "bin" / tool, "--help").stdout.decode()
    page = (ROOT / f"man/{tool}.1").read_text().replace("\\-", "-")
    assert options(page.partition(".SH OPTIONS")[2].partition("\n.SH ")[0]) == options(usage) != set()
    assert all(f"default {number}" in page for number in re.findall(r"default (\d+)", usage))
    assert all(f'.SY "{command}"' in page for command in re.findall(r"^clcspv \w+", usage, re.M))


@pytest.mark.parametrize("tool", TOOLS)
def test_man_page_formats_without_warnings(tool):
    need_tool("groff")
    done = run("groff", "-man", "-ww", "-Tascii", "-P-cbou", ROOT / f"man/{tool}.1")
    assert done.stderr == b"" and f"{tool} - ".encode() in done.stdout


def test_symbols_file_lists_the_exports(build):
    listed = re.findall(r"^ (\w+)@Base ", (ROOT / "debian/libclcspv0.symbols").read_text(), re.M)
    exported = run("nm", "-D", "--defined-only", "-j", build / "lib/libclcspv.so").stdout.decode().split()
    assert sorted(listed) == sorted(exported)
    assert b"soname: [libclcspv.so.0]" in run("readelf", "-d", build / "lib/libclcspv.so").stdout


def test_changelog_has_this_version():
    assert re.match(rf"libclc-spirv \({re.escape(VERSION)}[)+~-]", (ROOT / "debian/changelog").read_text())


@pytest.mark.parametrize("file", ["lib/libclcspv.so", "lib/libclcspv-layer.so", VULKAN_LAYER, "bin/clcspv"])
def test_loading_needs_only_small_c_libraries(build, file):
    need((build / file).exists(), "this build has no Vulkan")
    loaded = set(re.findall(r"^\s*(\S+)\.so\S* => ", run("ldd", build / file).stdout.decode(), re.M))
    assert "libc" in loaded and loaded <= {"libc", "libinih", "libmd"}


def test_vulkan_is_optional(tmp_path):
    said = run(ROOT / "configure.py", f"--build-dir={tmp_path}", "VULKAN=no").stdout
    assert b"no Vulkan layer" in said and not [name for name in installed(tmp_path) if "vulkan" in name.lower()]
    commands = run("ninja", "-C", tmp_path, "-t", "commands", "all").stdout.decode()
    assert set(re.findall(r"vulkan\S*\.c\b|-lvulkan", commands)) == {"vulkan/absent.c"}


def test_the_installed_manifest_finds_its_layer(build, tmp_path):
    need((build / VULKAN_LAYER).exists(), "this build has no Vulkan")
    run(ROOT / "configure.py", f"--build-dir={tmp_path}", "--libdir=lib/any-linux-gnu")
    files = installed(tmp_path)
    (name,) = (name for name in files if name.startswith("share/vulkan/explicit_layer.d/"))
    layer = json.loads((tmp_path / files[name]).read_text())["layer"]
    assert os.path.normpath(f"{name}/../{layer['library_path']}") in files

"""Find the programs and headers that the build needs, and name the package of each that is missing."""

import json
import os
import re
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

OLDEST_LLVM = 15
NEWEST_LLVM = 30
FIRST_WITH_BACK_END = 22
NO_TRANSLATOR = "none"
SETTINGS = {"CC": "cc", "CPPFLAGS": "", "CFLAGS": "", "LDFLAGS": "", "VULKAN": "auto", "SPIRV_HEADERS": "/usr/include"}


class ConfigureError(Exception):
    """The build cannot be configured; the message says what to do."""


@dataclass(frozen=True)
class Llvm:
    """One version of the device compiler. It writes SPIR-V with the translator or, without one, with llc."""

    version: int
    clang: str
    link: str
    opt: str
    llc: str
    translator: str | None

    @property
    def toolchain(self) -> str:
        """How libraries and stored results name it."""
        return f"clang-{self.version}+{'llvm-spirv' if self.translator else 'back-end'}-{self.version}"


@dataclass(frozen=True)
class Tools:
    llvm: Llvm
    spirv_val: str
    grammar: Path
    """The folder of Khronos' JSON grammars."""
    settings: dict[str, str]

    def describe(self) -> str:
        back_end = "its own SPIR-V back end. Without llvm-spirv there is no LLVM bitcode or PTX"
        vulkan = "" if self.has_vulkan else ". Without Vulkan (the package libvulkan-dev) there is no Vulkan layer"
        return f"Clang {self.llvm.version} and {self.llvm.translator or back_end}{vulkan}"

    @cached_property
    def exact_flags(self) -> list[str]:
        """What makes host code round each operation once, as every machine does. The x87 would round twice."""
        command = [*shlex.split(self.settings["CC"]), *shlex.split(self.settings["CFLAGS"]), "-dM", "-E", "-xc", "-"]
        has_x87 = "__i386__" in subprocess.run(command, input="", capture_output=True, text=True).stdout
        return ["-ffp-contract=off", *(["-msse2", "-mfpmath=sse"] if has_x87 else [])]

    def has_header(self, header: str) -> bool:
        command = shlex.split(" ".join(self.settings[name] for name in ("CC", "CPPFLAGS", "CFLAGS")))
        source = f"#include <{header}>\n".encode()
        return subprocess.run([*command, "-E", "-xc", "-"], input=source, capture_output=True).returncode == 0

    def need_header(self, header: str, package: str) -> None:
        """Stop unless the host compiler finds the header."""
        if not self.has_header(header):
            raise ConfigureError(f"the header {header} is missing: install the package {package}")

    @cached_property
    def has_vulkan(self) -> bool:
        return self.settings["VULKAN"] != "no" and self.has_header("vulkan/vk_layer.h")


def need_program(name: str, package: str) -> str:
    path = shutil.which(name)
    if not path:
        raise ConfigureError(f"{name} is missing: install the package {package}")
    return path


def major_version(program: str) -> int | None:
    text = subprocess.run([program, "--version"], capture_output=True, text=True).stdout
    match = re.search(r"(?:clang|LLVM) version (\d+)", text)
    return int(match[1]) if match else None


def need_versioned(name: str, version: int, package: str, given: str | None = None) -> str:
    """Find NAME-VERSION, or a plain NAME of that version. Bitcode cannot be read by an older tool."""
    path = shutil.which(given) if given else shutil.which(f"{name}-{version}") or shutil.which(name)
    advice = f"install the package {package}-{version}"
    if not path:
        raise ConfigureError(f"{given or f'{name}-{version}'} is missing: {advice}")
    found = major_version(path)
    if found != version:
        raise ConfigureError(f"{path} is from LLVM {found or 'of no known version'}, not {version}: {advice}")
    return path


def llvm_of_version(version: int, translator: str | None) -> Llvm:
    clang = need_versioned("clang", version, "clang")
    link, opt, llc = (need_versioned(name, version, "llvm") for name in ("llvm-link", "opt", "llc"))
    if not translator and version >= FIRST_WITH_BACK_END and not shutil.which(f"llvm-spirv-{version}"):
        translator = NO_TRANSLATOR
    if translator == NO_TRANSLATOR:
        if version < FIRST_WITH_BACK_END:
            raise ConfigureError(f"only LLVM {FIRST_WITH_BACK_END} and later can do without llvm-spirv, not {version}")
        return Llvm(version, clang, link, opt, llc, None)
    return Llvm(version, clang, link, opt, llc, need_versioned("llvm-spirv", version, "llvm-spirv", translator))


def find_llvm(version: int | None, translator: str | None) -> Llvm:
    """Take the version asked for, or else the oldest that is installed whole."""
    if version is not None:
        if version < OLDEST_LLVM:
            raise ConfigureError(f"LLVM {version} is too old: install the package clang-{OLDEST_LLVM} or a later one")
        return llvm_of_version(version, translator)
    plain = major_version("clang") if shutil.which("clang") else None
    problems = []
    for candidate in range(OLDEST_LLVM, NEWEST_LLVM + 1):
        if candidate == plain or shutil.which(f"clang-{candidate}"):
            try:
                return llvm_of_version(candidate, translator)
            except ConfigureError as error:
                problems.append(str(error))
    raise ConfigureError(
        "\nAnother version would do too, but ".join(problems)
        or f"Clang {OLDEST_LLVM} or later is missing: install the packages clang-15, llvm-15 and llvm-spirv-15"
        " (on Debian 13, their versions 19)"
    )


def find_tools(llvm_version: int | None, translator: str | None, given: dict[str, str]) -> Tools:
    unknown = sorted(given.keys() - SETTINGS.keys())
    if unknown:
        raise ConfigureError(f"{unknown[0]} is no setting: there are {', '.join(SETTINGS)}")
    settings = {name: given.get(name, os.environ.get(name, default)) for name, default in SETTINGS.items()}
    settings["CC"] = settings["CC"].strip() or SETTINGS["CC"]
    llvm = find_llvm(llvm_version, translator)
    need_program(shlex.split(settings["CC"])[0], "gcc")
    need_program("ar", "binutils")
    need_program("c++filt", "binutils")
    need_program("ninja", "ninja-build")
    grammar = Path(settings["SPIRV_HEADERS"]).absolute() / "spirv/unified1"
    if not (grammar / "spirv.core.grammar.json").exists():
        raise ConfigureError(f"{grammar}/spirv.core.grammar.json is missing: install the package spirv-headers")
    return Tools(llvm, need_program("spirv-val", "spirv-tools"), grammar, settings)


def configured_llvm(build_dir: Path) -> Llvm:
    given = dict(word.split("=", 1) for word in json.loads((build_dir / "arguments.json").read_text()))
    return find_llvm(int(given["--llvm"]), given["--translator"])

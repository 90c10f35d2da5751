#!/usr/bin/env python3
"""Find the tools, list the sources and write build.ninja."""

import argparse
import importlib
import os
import pkgutil
import sys
from pathlib import Path

import utils.parts
from utils.plan import ConfigureError, Plan
from utils.plan.tools import find_tools


def folder(text: str) -> Path:
    """A shell leaves the tilde in --prefix=~/p alone."""
    return Path(os.path.expanduser(text))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, epilog="CC, CPPFLAGS, CFLAGS and LDFLAGS are honoured.")
    parser.add_argument("--prefix", type=folder, default=Path("/usr/local"), help="where `ninja install` puts files")
    parser.add_argument("--libdir", type=folder, default=Path("lib"), help="the libraries' folder under the prefix")
    parser.add_argument("--build-dir", type=folder, default=Path(__file__).parent / "build")
    parser.add_argument("--llvm", type=int, metavar="N", help="the major version of Clang and LLVM to use")
    parser.add_argument("--translator", metavar="PATH", help="llvm-spirv, or 'none' for LLVM's own back end")
    parser.add_argument("settings", nargs="*", metavar="NAME=VALUE", help="takes the place of an environment variable")
    options = parser.parse_args()
    if any("=" not in setting for setting in options.settings):
        parser.error("a setting has the form NAME=VALUE")
    prefix = options.prefix.absolute()
    libdir = Path(os.path.relpath(prefix / options.libdir, prefix))
    if len(libdir.parts) not in (1, 2) or ".." in libdir.parts:
        parser.error("--libdir is one or two levels under the prefix, as lib64 or lib/x86_64-linux-gnu")

    try:
        tools = find_tools(options.llvm, options.translator, dict(s.split("=", 1) for s in options.settings))
        plan = Plan(options.build_dir.resolve(), prefix, libdir, tools)
        for part in pkgutil.iter_modules(utils.parts.__path__):
            importlib.import_module(f"utils.parts.{part.name}").plan(plan)
        plan.write()
    except (ConfigureError, OSError) as error:
        print(f"configure.py: {error}", file=sys.stderr)
        return 1
    print(f"Configured {plan.build_dir} with {tools.describe()}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""Collect the edges of the build and write them after the rules of build.ninja.in.

Ninja runs in the build folder, so every path here is relative to it: `source` and `glob` give such paths for files
of the repository, and outputs are written plainly, as "bin/clcspv". Generated headers go to "gen/".
"""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from utils.plan.tools import NO_TRANSLATOR, Tools

ROOT = Path(__file__).resolve().parents[2]
VERSION = "0.2.0"


def write_if_changed(path: Path, text: str) -> None:
    """Leave the time stamp alone when the text is the same, so that nothing is rebuilt."""
    if not path.exists() or path.read_text() != text:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


def ninja_paths(paths: Iterable[str]) -> str:
    return " ".join(path.replace("$", "$$").replace(" ", "$ ").replace(":", "$:") for path in paths)


def shell(words: Iterable[str]) -> str:
    """Words as one value of a Ninja variable that a command expands."""
    return shlex.join(words).replace("$", "$$")


class Plan:
    def __init__(self, build_dir: Path, prefix: Path, libdir: Path, tools: Tools) -> None:
        self.build_dir = build_dir
        self.prefix = prefix
        self.libdir = libdir
        """Where the files of lib/ are installed, from the prefix."""
        self.tools = tools
        self._lines: list[str] = []
        self._all: list[str] = []
        self._installed: dict[str, str] = {}
        self._watched = {self.source("configure.py"), self.source("build.ninja.in")}
        self.watch(self.glob("utils/plan/*.py") + self.glob("utils/parts/*.py"))

    def source(self, path: str | Path) -> str:
        return os.path.relpath(ROOT / path, self.build_dir)

    def glob(self, pattern: str) -> list[str]:
        """Files of the repository, sorted. A new file in one of their folders configures the build again."""
        files = sorted(ROOT.glob(pattern))
        self.watch(self.source(file.parent) for file in files)
        return [self.source(file) for file in files]

    def watch(self, paths: Iterable[str]) -> None:
        """Configure again when one of these changes."""
        self._watched.update(paths)

    def edge(
        self,
        rule: str,
        outputs: Sequence[str],
        inputs: Sequence[str] = (),
        needs: Sequence[str] = (),
        after: Sequence[str] = (),
        **variables: str,
    ) -> None:
        """`needs` are inputs that stay off the command line; `after` must only exist first."""
        line = f"build {ninja_paths(outputs)}: {rule} {ninja_paths(inputs)}"
        line += f" | {ninja_paths(needs)}" if needs else ""
        line += f" || {ninja_paths(after)}" if after else ""
        self._lines.append(line)
        self._lines += [f"  {name} = {value}" for name, value in variables.items() if value]

    def objects(
        self, sources: Sequence[str], flags: Sequence[str] = (), after: Sequence[str] = (), folder: str = "obj"
    ) -> list[str]:
        """Compile C. `after` lists generated headers; another `folder` holds a second build of the same sources."""
        for source in sources:
            self.edge("cc", [self.object_of(source, folder)], [source], after=after, flags=shell(flags))
        return [self.object_of(source, folder) for source in sources]

    def object_of(self, source: str, folder: str = "obj") -> str:
        path = Path(os.path.normpath(self.build_dir / source))
        name = path.relative_to(self.build_dir if path.is_relative_to(self.build_dir) else ROOT)
        return f"{folder}/{name.with_suffix('.o')}"

    def program(self, output: str, inputs: Sequence[str], libs: Sequence[str] = (), needs: Sequence[str] = ()) -> str:
        self.edge("link", [output], inputs, needs, libs=shell(libs))
        return output

    def shared_library(
        self, output: str, inputs: Sequence[str], libs: Sequence[str] = (), needs: Sequence[str] = ()
    ) -> str:
        self.edge("shared", [output], inputs, needs, libs=shell(libs))
        return output

    def static_library(self, output: str, inputs: Sequence[str]) -> str:
        self.edge("archive", [output], inputs)
        return output

    def symlink(self, output: str, target: str) -> str:
        """A link to a file of the same folder."""
        self.edge("symlink", [output], [target], target=shell([os.path.basename(target)]))
        return output

    def generate(self, module: str, outputs: Sequence[str], args: Sequence[str], needs: Sequence[str] = ()) -> None:
        """Run `python -m MODULE ARGS`. The module's own file is an input without being listed."""
        script = self.source(module.replace(".", "/") + ".py")
        self.edge("generate", outputs, [script], needs, module=module, args=shell(args))

    def command(self, outputs: Sequence[str], words: Sequence[str], needs: Sequence[str]) -> None:
        """Make files with any program, such as one that this build makes."""
        self.edge("command", outputs, needs=needs, line=shell(words))

    def task(self, name: str, words: Sequence[str], needs: Sequence[str] = ("all",)) -> None:
        """`ninja NAME` runs the command on the terminal, each time it is asked, with CLCSPV_BUILD set."""
        self.edge("run", [name], needs=[*needs, "always"], line=shell(words))

    def test_command(self, module: str, *args: str) -> list[str]:
        # Debian's Python, which has Debian's pytest, NumPy and PyOpenCL.
        return ["env", "-C", self.source("."), "/usr/bin/python3", "-B", "-m", module, *args]

    def pytest_command(self, *args: str) -> list[str]:
        return self.test_command("pytest", *args)

    def python_command(self, module: str, *args: str) -> list[str]:
        return ["env", f"PYTHONPATH={self.source('.')}", sys.executable, "-B", "-m", module, *args]

    def write_file(self, output: str, text: str) -> str:
        """A file whose text is known when configuring."""
        write_if_changed(self.build_dir / output, text)
        return output

    def default(self, *paths: str) -> None:
        """Build these with a plain `ninja`."""
        self._all += paths

    def install(self, path: str, destination: str | None = None) -> None:
        """Build by default, and install at the same path under the prefix, or at `destination` there."""
        self.default(path)
        folder, _, rest = (destination or path).partition("/")
        self._installed[f"{self.libdir if folder == 'lib' else folder}/{rest}"] = path

    def write(self) -> None:
        llvm, settings = self.tools.llvm, self.tools.settings
        manifest = self.write_file("install.json", json.dumps(self._installed, indent=1))
        self.task("install", self.python_command("utils.plan.install", manifest, str(self.prefix)))
        self.edge("phony", ["all"], self._all)
        self.edge("phony", ["always"])

        # A watched file that is deleted must not stop Ninja before it can configure again.
        for path in sorted(self._watched):
            self.edge("phony", [path])
        args = [f"--prefix={self.prefix}", f"--libdir={self.libdir}", f"--llvm={llvm.version}"]
        args += [f"--translator={llvm.translator or NO_TRANSLATOR}", *(f"{k}={v}" for k, v in settings.items())]
        self.write_file("arguments.json", json.dumps(args))
        self.edge("configure", ["build.ninja"], sorted(self._watched), args=shell(["--build-dir=.", *args]))

        programs = {
            "ROOT": self.source("."),
            "PYTHON": sys.executable,
            "CLANG": llvm.clang,
            "LLVM_LINK": llvm.link,
            "OPT": llvm.opt,
            "LLC": llvm.llc,
            "TRANSLATOR": llvm.translator or "false",
            "SPIRV_VAL": self.tools.spirv_val,
            "GRAMMAR": str(self.tools.grammar),
        }
        values = {name: shell([path]) for name, path in programs.items()}
        values |= {name: shell(shlex.split(settings[name])) for name in ("CC", "CPPFLAGS", "CFLAGS", "LDFLAGS")}
        text = (ROOT / "build.ninja.in").read_text()
        for name, value in values.items():
            text = text.replace(f"@{name}@", value)
        (self.build_dir / "build.ninja").write_text(text + "\n".join([*self._lines, "default all", ""]))
        database = subprocess.run(
            ["ninja", "-t", "compdb", "cc"], cwd=self.build_dir, stdout=subprocess.PIPE, text=True
        )
        self.write_file("compile_commands.json", database.stdout)

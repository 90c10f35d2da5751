"""What the compilers' modules share."""

import os
import subprocess
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from utils.cost.listing import Listing
from utils.cost.simulator.wave import Launch
from utils.cost.subjects import PRAGMAS, Call, Subject
from utils.runtimes import BUILD

CLCSPV = BUILD / "bin/clcspv"


class CostError(Exception):
    """A compiler failed, or is absent. The message says which."""


Compile = Callable[[Sequence[Subject], Path], dict[str, Listing]]
"""Gives the listings by symbol. It may write into the folder."""


@dataclass(frozen=True)
class Compiler:
    name: str
    title: str
    subjects: Callable[[], Sequence[Subject]]
    ours: Compile
    peer: Compile
    """Leaves out what the peer lacks."""
    obstacle: Callable[[], str | None]
    """Why the compiler cannot run here."""
    version: Callable[[], str]
    simulate: Callable[[Listing, Launch], tuple[int, int]] | None = None
    """Runs a work-group's first wave. Gives the number of instructions, and of work-items."""
    straight_peers: bool = False
    """The peer's builtins have no branch, so that their shortest path is the ordinary one."""


def run(*command: str | Path, environment: dict[str, str] | None = None, text: str = "") -> str:
    """Both of its output streams."""
    variables = os.environ | (environment or {})
    done = subprocess.run(
        command, input=text, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    if done.returncode:
        raise CostError(f"{done.stdout[-3000:]}{Path(command[0]).name} ended with status {done.returncode}")
    return done.stdout


def package_version(package: str, root: Path = Path("/")) -> str:
    version = run("dpkg-query", f"--admindir={root}/var/lib/dpkg", "-W", "-f", "${Version}", package)
    return f"{package} {version.partition('-')[0]}"


def write_sources(subjects: Sequence[Subject], folder: Path) -> list[Path]:
    """One file of OpenCL C for all the calls, and one for each program."""
    texts = {"calls": "".join(subject.source for subject in subjects if isinstance(subject, Call))}
    texts |= {subject.name: subject.source for subject in subjects if not isinstance(subject, Call)}
    return [write(folder / f"{name}.cl", PRAGMAS + text) for name, text in texts.items() if text]


def write(file: Path, text: str) -> Path:
    file.write_text(text)
    return file

"""The Mesa drivers that the drop-in is tested on: the system's two, and Debian 13's rusticl in a root of its own."""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

from utils.runtimes import BUILD, CACHE, ROOT, RUNTIMES

OUR_FILES = BUILD / "share/libclc-spirv/mesa3d"
TRIXIE = CACHE / "trixie"
TRIXIE_PACKAGES = "mesa-opencl-icd mesa-drm-shim mesa-vulkan-drivers libmpfr6 libinih1"
MAKE_TRIXIE = [str(ROOT / "utils/make-root"), "trixie", str(TRIXIE), *TRIXIE_PACKAGES.split()]

IN_ROOT = """
root=$1 build=$2 work=$3
shift 3
for folder in dev proc sys; do mount --rbind /$folder "$root/$folder"; done
mount --rbind "$build" "$root/mnt"
mount --rbind "$work" "$root/srv"
exec chroot "$root" env -u TMPDIR PATH=/mnt/bin:/usr/bin "$@"
"""


@dataclass(frozen=True)
class Driver:
    """Has what tests use of a Runtime, and starts each command with `prefix`."""

    name: str
    runtime: str
    root: Path = Path("/")
    files: Path | None = OUR_FILES
    """The folder of the two files, or None for Debian's."""
    work: Path = BUILD
    """What Debian 13's root shows as /srv. It shows the build folder as /mnt."""

    @property
    def prefix(self) -> list[str]:
        words = [str(ROOT / "utils/with-mesa"), "--files", str(self.files or self.root / "usr/lib/clc")]
        in_root = ["sh", "-ec", IN_ROOT, "sh", str(self.root), str(BUILD), str(self.work)]
        return words + (in_root if self.root == TRIXIE else [])

    def environment(self) -> dict[str, str]:
        return RUNTIMES[self.runtime].environment() | {"LIBCLC_DIR": str(self.root / "usr/lib/clc")}

    def obstacle(self) -> str | None:
        """Why it cannot run here. Makes the root if need be."""
        if subprocess.run(["unshare", "-rm", "true"], capture_output=True).returncode:
            return "this system allows no private mount namespace"
        if self.root != TRIXIE:
            return None if RUNTIMES[self.runtime].present else RUNTIMES[self.runtime].absence
        if not (TRIXIE / "complete").exists() or (TRIXIE / "complete").read_text().strip() != TRIXIE_PACKAGES:
            if os.geteuid() or not shutil.which("debootstrap"):
                return f"Debian 13's Mesa is absent: run `{shlex.join(MAKE_TRIXIE)}` as root"
            subprocess.run(MAKE_TRIXIE, check=True, stdout=subprocess.DEVNULL)
        return None


DRIVERS = {
    driver.name: driver
    for driver in (
        Driver("rusticl", "rusticl"),
        Driver("clover", "clover"),
        Driver("rusticl-trixie", "rusticl", TRIXIE),
    )
}


def with_trixies_libraries() -> list[str | Path]:
    """Words that run a program of this system with Debian 13's libraries."""
    loader = next(TRIXIE.glob("usr/lib/*-linux-gnu/ld-linux*"))
    return [loader, "--library-path", loader.parent]

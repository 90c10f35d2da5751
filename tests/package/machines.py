"""Other processors: a Debian root with Mesa for each, and our tools cross-compiled for it.

The libraries are the same files on every processor, so they come from the build under test.
"""

import os
import shlex
import shutil
import subprocess
from dataclasses import dataclass

from tests.conftest import configured, need
from tests.package.roots import ROOTS
from utils.mesa.drivers import IN_ROOT
from utils.runtimes import BUILD, ROOT, RUNTIMES

PACKAGES = "base-files,clinfo,coreutils,mesa-opencl-icd,ocl-icd-opencl-dev"
PACKAGES += ",libmpfr-dev,libinih-dev,libiberty-dev,libmd-dev,libjansson-dev,libxxhash-dev"
PROGRAMS = ("bin/clcspv", "bin/clcspv-ulp")


def call(*command):
    subprocess.run([*map(str, command)], check=True, stdout=subprocess.DEVNULL)


@dataclass(frozen=True)
class Machine:
    """Has what tests use of a Runtime, which is Debian 13's rusticl. Debian 12's Mesa has 64-bit pointers on i386."""

    name: str
    debian: str
    compiler: str
    pointer_bits: int
    emulator: tuple[str, ...] = ()

    @property
    def is_emulated(self):
        return bool(self.emulator)

    @property
    def root(self):
        return ROOTS / f"trixie-{self.debian}"

    @property
    def build(self):
        return BUILD / self.name

    @property
    def view(self):
        """A build folder like the one under test, whose tools are this machine's."""
        return self.build / "view"

    @property
    def prefix(self):
        """Mesa loads the drop-in, so that a kernel's own builtins are ours too."""
        words = [str(ROOT / "utils/with-mesa")]
        return words if self.is_emulated else [*words, "sh", "-ec", IN_ROOT, "sh", str(self.root), str(self.build)]

    def environment(self):
        own = {"LIBCLC_DIR": str(self.root / "usr/lib/clc"), "PATH": f"{self.view}/bin:{os.environ['PATH']}"}
        return RUNTIMES["rusticl"].environment() | own

    def make_root(self):
        if not (self.root / "complete").exists():
            call("rm", "-rf", "--one-file-system", self.root)
            ROOTS.mkdir(parents=True, exist_ok=True)
            # Unpacking runs none of the packages' scripts, and so needs no emulator in the kernel.
            options = ["--variant=extract", f"--architectures={self.debian}", f"--include={PACKAGES}"]
            call("mmdebstrap", *options, "trixie", self.root)
            for folder in ("dev", "proc", "sys", "mnt"):
                (self.root / folder).mkdir(exist_ok=True)
            (self.root / "complete").touch()

    def make_tools(self):
        triple = f"{self.name}-linux-gnu"
        libraries = f"-L{self.root}/usr/lib/{triple} -Wl,--allow-shlib-undefined"
        llvm = [f"{name}={configured()[name]}" for name in ("--llvm", "--translator")]
        flags = [f"CC={self.compiler}-gcc", f"CPPFLAGS=-I{self.root}/usr/include/{triple}", f"LDFLAGS={libraries}"]
        call(ROOT / "configure.py", "--build-dir", self.build, *llvm, *flags)
        call("ninja", "-C", self.build, *PROGRAMS)
        shutil.copytree(BUILD / "share", self.build / "share", dirs_exist_ok=True)

    def make_view(self):
        shutil.rmtree(self.view, ignore_errors=True)
        (self.view / "bin").mkdir(parents=True)
        for name in ("share", "arguments.json"):
            (self.view / name).symlink_to(BUILD / name)
        starter = [*self.emulator, "-L", self.root]
        if not self.is_emulated:
            # Outside the root its own loader starts a program, which looks for the targets beside that.
            loader = shutil.copy(self.root / "usr/lib/ld-linux.so.2", self.build / "bin")
            starter = [loader, "--library-path", self.root / f"usr/lib/{self.name}-linux-gnu"]
        for program in (*(self.build / name for name in PROGRAMS), self.root / "usr/bin/clinfo"):
            command = shlex.join(map(str, [*starter, program]))
            script = self.view / "bin" / program.name
            script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
            script.chmod(0o755)

    def set_up(self):
        need(os.geteuid() == 0, "making a Debian root needs root")
        cross = [f"gcc-{self.compiler}", f"libc6-dev-{self.debian}-cross"]
        call(ROOT / "utils/install-packages", "mmdebstrap", "qemu-user", *cross)
        self.make_root()
        self.make_tools()
        self.make_view()
        return self


MACHINES = {
    "i386": Machine("i386", "i386", "i686-linux-gnu", 32),
    # A newer one has pointer authentication, which makes qemu many times slower.
    "aarch64": Machine("aarch64", "arm64", "aarch64-linux-gnu", 64, ("qemu-aarch64", "-cpu", "cortex-a72")),
}

"""Debian roots, made once in the cache and copied for each use."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.conftest import need
from utils.runtimes import CACHE, ROOT

RELEASES = ("bookworm", "trixie")
ROOTS = CACHE / "roots"

# Unlike chroot, pivot_root lets the programs inside make namespaces of their own.
ENTER = """
root=$1
shift
mount --bind "$root" "$root"
mount --rbind /dev "$root/dev"
mount --rbind /sys "$root/sys"
mount -t proc proc "$root/proc"
while [ "$1" != -- ]; do
    mkdir -p "$root$2"
    mount --bind -o ro "$1" "$root$2"
    shift 2
done
shift
cd "$root"
pivot_root . mnt
umount -l /mnt
exec "$@"
"""
ENVIRONMENT = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin", "HOME": "/root", "DEBIAN_FRONTEND": "noninteractive"}


@dataclass(frozen=True)
class Root:
    path: Path

    def run(self, script, status=0, offline=False, lent=None, log=None):
        """Run a shell script inside, and give all that it prints. `lent` maps our folders to read-only ones there."""
        namespaces = ["unshare", "--mount", "--pid", "--fork", "--kill-child", *(["--net"] if offline else [])]
        mounts = [word for pair in (lent or {}).items() for word in pair]
        proxies = {name: value for name, value in os.environ.items() if name.endswith("_proxy")}
        command = [*namespaces, "sh", "-ec", ENTER, "sh", self.path, *mounts, "--", "sh", "-ec", script]
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        done = subprocess.run(command, env=ENVIRONMENT | proxies, text=True, errors="replace", **streams)
        if log:
            log.write(done.stdout)
        assert status in (None, done.returncode), f"{script}\nstatus {done.returncode}\n{done.stdout[-12000:]}"
        return done.stdout

    def install(self, packages):
        self.run(f"apt-get install -qq -y --no-install-recommends {packages}")

    def remove(self):
        subprocess.run(["rm", "-rf", "--one-file-system", self.path], check=True)

    def packages(self):
        return set(self.run("dpkg-query -W -f '${Package}\n'").split())


def copy_of_release(release, purpose):
    need(os.geteuid() == 0 and shutil.which("debootstrap"), "making a Debian root needs root and debootstrap")
    pristine, root = ROOTS / release, Root(ROOTS / f"{release}-{purpose}")
    subprocess.run([ROOT / "utils/make-root", release, pristine], check=True)
    root.remove()
    subprocess.run(["cp", "-a", "--reflink=auto", pristine, root.path], check=True)
    root.run("apt-get update -qq")
    return root


def root_with(release, package):
    """This one is kept for the next run."""
    root = Root(ROOTS / f"{release}-{package}")
    if not (root.path / "ready").exists():
        copy_of_release(release, package).install(package)
        root.run("apt-get clean && touch /ready")
    return root


@contextmanager
def fresh_root(release, purpose):
    """After a failure it stays, to be looked into, until the next run."""
    root = copy_of_release(release, purpose)
    yield root
    root.remove()

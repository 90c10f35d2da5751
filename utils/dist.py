"""Write the source tarball, whose bytes depend on nothing but the files' contents. Usage: dist OUTPUT.tar.xz"""

import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
from email.utils import parsedate_to_datetime
from pathlib import Path

from utils.plan import ROOT, VERSION

NAME = f"libclc-spirv-{VERSION}"
MANIFEST = "MANIFEST"
"""Lists the files in a tarball, which has no git to ask."""


def source_files() -> list[str]:
    if (ROOT / MANIFEST).exists():
        return (ROOT / MANIFEST).read_text().splitlines()
    if not shutil.which("git"):
        raise OSError("git is missing: install the package git")
    listed = subprocess.run(["git", "-C", ROOT, "ls-files", "-z"], stdout=subprocess.PIPE, text=True)
    if listed.returncode or not listed.stdout:
        raise OSError(f"{ROOT} is neither a clone nor an unpacked tarball")
    return sorted(name for name in listed.stdout.split("\0") if (ROOT / name).is_file())


def release_time() -> int:
    dates = re.findall(r"^ -- .*>  (.*)", (ROOT / "debian/changelog").read_text(), re.MULTILINE)
    return int(os.environ.get("SOURCE_DATE_EPOCH") or parsedate_to_datetime(dates[0]).timestamp())


def write_tarball(output: Path) -> None:
    names, time = source_files(), release_time()
    files = [(name, (ROOT / name).read_bytes(), bool((ROOT / name).stat().st_mode & 0o100)) for name in names]
    files.append((MANIFEST, "".join(f"{name}\n" for name in names).encode(), False))
    draft = output.with_name(f".{output.name}.new")
    try:
        with tarfile.open(draft, "w:xz", format=tarfile.GNU_FORMAT) as tar:
            for name, data, executable in files:
                entry = tarfile.TarInfo(f"{NAME}/{name}")
                entry.size, entry.mtime, entry.mode = len(data), time, 0o755 if executable else 0o644
                tar.addfile(entry, io.BytesIO(data))
        draft.replace(output)
    finally:
        draft.unlink(missing_ok=True)


def main() -> int:
    output = Path(sys.argv[1]).absolute()
    try:
        write_tarball(output)
    except OSError as error:
        print(f"dist: {error}", file=sys.stderr)
        return 1
    print(f"Wrote {output}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

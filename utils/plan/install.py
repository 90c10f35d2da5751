"""Copy the files of a manifest under DESTDIR and the prefix. Usage: install MANIFEST PREFIX"""

import json
import os
import shutil
import sys
from pathlib import Path


def install(source: Path, destination: Path) -> None:
    """Replace in one step, so that a running program or a full disk never meets half a file."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    draft = destination.with_name(f".{destination.name}.new")
    try:
        draft.unlink(missing_ok=True)
        shutil.copyfile(source, draft, follow_symlinks=False)
        if not draft.is_symlink():
            draft.chmod(0o755 if os.access(source, os.X_OK) else 0o644)
        draft.replace(destination)
    finally:
        draft.unlink(missing_ok=True)


def main() -> int:
    manifest, prefix = sys.argv[1:]
    top = Path(os.path.expanduser(os.environ.get("DESTDIR", "")) + prefix)
    os.umask(0o022)
    try:
        for destination, source in json.loads(Path(manifest).read_text()).items():
            install(Path(source), top / destination)
    except OSError as error:
        print(f"install: {error}", file=sys.stderr)
        return 1
    print(f"Installed in {top}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

"""What the tests of the driver's interface share."""

import json

from linking import CLCSPV, compile_and_link, run

HEAD = """
OpCapability Addresses
OpCapability Kernel
OpCapability Linkage
{capabilities}
OpMemoryModel Physical64 OpenCL
"""


def info(module):
    return json.loads(run(CLCSPV, "info", "--json", "-", data=module).stdout)


def write(folder, name, contents):
    path = folder / name
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return path


def unlinked(folder, source, builtins, *options):
    """Compile, leaving the builtins that the source calls as instructions."""
    target = write(folder, "unlinked.ini", f"[profile]\nbase = generic\nnative = {builtins}\n")
    return compile_and_link(source, *options, target=target)

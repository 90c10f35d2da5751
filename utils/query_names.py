"""Lists the names of OpenCL's queries about platforms, devices and kernels, from Khronos' headers, for the trace.

Usage: query_names PREPROCESSED OUTPUT, where PREPROCESSED is what `cc -E -dD` makes of CL/cl_ext.h.
"""

import re
import sys
from pathlib import Path

QUERY = re.compile(r"^#define (CL_(?:PLATFORM|DEVICE|DRIVER|KERNEL)_\w+) (0x[0-9A-Fa-f]{4})\s*$", re.MULTILINE)


def main() -> None:
    source, output = map(Path, sys.argv[1:])
    names: dict[int, str] = {}
    # An extension's name for a query follows the core name.
    for name, number in QUERY.findall(source.read_text()):
        names.setdefault(int(number, 16), name)
    rows = "".join(f'    {{{number:#x}, "{name}"}},\n' for number, name in names.items())
    header = '#include "layers/opencl/trace/query_names.h"\n'
    output.write_text(f"{header}const struct query_name query_names[] = {{\n{rows}    {{0, 0}},\n}};\n")


if __name__ == "__main__":
    main()

"""An ordinary PyOpenCL script: it prints a digest of the results of each builtin that the accuracy suite does not try.

Usage: other_builtins.py [HEADER]. With a header, it calls the functions of that in the place of the builtins.
"""

import hashlib
import re
import sys

import numpy as np
import pyopencl as cl

COUNT = 256
INTEGER_CALLS = """abs(a) abs_diff(a,b) add_sat(a,b) sub_sat(a,b) hadd(a,b) rhadd(a,b) clamp(a,s,t) max(a,s) min(a,b)
mul_hi(a,b) mad_hi(a,b,c) mad_sat(a,b,c) clz(a) popcount(a) rotate(a,b) bitselect(a,b,c) select(a,b,c)
convert_float#(a) convert_float#_rtz(a) convert_char#_sat(a) convert_uint#_sat(a) convert_short#(a)"""
REAL_CALLS = """isnan(a) isinf(a) isfinite(a) isnormal(a) signbit(a) isordered(a,b) isunordered(a,b) islessgreater(a,b)
isequal(a,b) isnotequal(a,b) isless(a,b) isgreaterequal(a,b) select(a,b,(MASK)isless(b,c)) bitselect(a,b,c) fmax(a,s)
ldexp(a,3) step(s,a) smoothstep(s,t,a) convert_int#_sat_rte(a) convert_uchar#_sat_rtp(a) convert_long#_sat(a)
convert_float#_rtn(a) (vstore_half#_rtz(a,0,room),vload_half#(0,room))"""
FORMS = {"char": 16, "ushort": 3, "int": 1, "ulong": 2, "float": 4, "double": 1}
KERNEL = """
kernel void all_{name}(global const {vector} *in, global ulong16 *out) {{
    size_t i = get_global_id(0), n = get_global_size(0);
    {vector} a = in[i], b = in[n + i], c = in[2 * n + i];
    {name} s = ((global const {name} *)in)[3 * n + i], t = ((global const {name} *)in)[4 * n + i];
    global half *room = (global half *)&out[{rows} * n + i];
    {body}
}}"""
# A NaN's sign and payload are the device's, and so is the fourth lane of three.
STORE = """{{ __typeof__({call}) r = {call}; r = r != r ? (__typeof__(r))0 : r;
    global char *to = (global char *)&out[{row} * n + i];
    for (int k = 0; k < sizeof r / {room} * {lanes}; k++) to[k] = ((char *)&r)[k]; }}"""


def kernel_text(name, lanes, calls, prefix):
    suffix = str(lanes) if lanes > 1 else ""
    mask = "long" if name == "double" else "int"
    body = ""
    for row, call in enumerate(calls):
        call = re.sub(r"\b(?=[a-z]\w+\()", prefix, call.replace("#", suffix).replace("MASK", mask + suffix))
        body += STORE.format(call=call, row=row, room=lanes + (lanes == 3), lanes=lanes)
    return KERNEL.format(name=name, vector=name + suffix, rows=len(calls), body=body)


def main():
    context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
    queue = cl.CommandQueue(context)
    header, prefix = (f'#include "{sys.argv[1]}"\n', "clc_") if sys.argv[1:] else ("", "")
    calls = {name: (REAL_CALLS if name in ("float", "double") else INTEGER_CALLS).split() for name in FORMS}
    text = "".join(kernel_text(name, lanes, calls[name], prefix) for name, lanes in FORMS.items())
    program = cl.Program(context, header + text).build("-w")
    # Bytes at the edges make extremes, ties and special values in every type.
    inputs = np.random.default_rng(1).choice(np.uint8([0, 0, 1, 0x3F, 0x43, 0x7F, 0x80, 0xC1, 0xF0, 0xFF]), 48 * COUNT)
    for name in FORMS:
        results = np.zeros((len(calls[name]) + 1, COUNT * 16), np.uint64)
        buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in (inputs, results)]
        cl.Kernel(program, f"all_{name}")(queue, (COUNT,), None, *buffers)
        cl.enqueue_copy(queue, results, buffers[1])
        for call, row in zip(calls[name], results, strict=False):
            assert row.any() or call.startswith(("isinf", "isequal")), call
            print(name, call, hashlib.sha256(row.tobytes()).hexdigest()[:16])


if __name__ == "__main__":
    main()

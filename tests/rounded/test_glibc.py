"""An independent implementation: the float functions that glibc 2.41, of Debian 13, rounds correctly."""

from tests.backends.backend_tools import LLVM, SHARE, linking_bitcode, needs_translator
from tests.conftest import need
from tests.linking import run
from utils.mesa.drivers import DRIVERS, with_trixies_libraries

ROUNDED = [
    "acos",
    "acosh",
    "asin",
    "asinh",
    "atan",
    "atanh",
    "cbrt",
    "cosh",
    "erf",
    "erfc",
    "expm1",
    "lgamma",
    "log10",
    "log1p",
    "sinh",
    "tan",
    "tanh",
    "tgamma",
]
STRIDE = 4099
PROGRAM = """
#include <dlfcn.h>
#include <math.h>
#include <stdio.h>
static void compare(const char *name, float (*ours)(float), unsigned stride) {
    float (*theirs)(float) = (float (*)(float))dlsym(dlopen("libm.so.6", RTLD_NOW), name);
    unsigned differing = 0;
    for (unsigned long long at = 0; at >> 32 == 0; at += stride) {
        union { unsigned bits; float value; } x = {at}, a = {.value = ours(x.value)}, b = {.value = theirs(x.value)};
        differing += a.bits != b.bits && (a.value == a.value || b.value == b.value);
    }
    printf("%s %u\\n", name, differing);
}
"""


def differences(folder, names, stride):
    obstacle = DRIVERS["rusticl-trixie"].obstacle()
    need(not obstacle, obstacle)
    calls = "".join(f'compare("{name}f", {name}f, {stride});' for name in names)
    files = (SHARE / "c-names.bc", SHARE / "generic/correctly-rounded.bc", SHARE / "generic/library.bc")
    options = linking_bitcode(files)
    program = f"{PROGRAM}int main(void) {{ {calls} }}".encode()
    run(LLVM.clang, "-xc", "-O1", "-fno-builtin", "-ffp-contract=off", *options, "-", "-o", folder / "a", data=program)
    lines = run(*with_trixies_libraries(), folder / "a").stdout.decode().splitlines()
    return {name.removesuffix("f"): int(count) for name, count in map(str.split, lines)}


@needs_translator
def test_glibc_agrees_where_it_rounds_correctly(tmp_path):
    found = differences(tmp_path, [*ROUNDED, "sin"], STRIDE)
    assert found.pop("sin") > 0 and found == dict.fromkeys(ROUNDED, 0)

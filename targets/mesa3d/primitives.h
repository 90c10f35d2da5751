// What the float and the double primitives for Mesa share.
#pragma once

#include <clc/dekker.h>
#include <clc/pair.h>

// A question about the device. Later versions of rusticl replace such a function with the answer, so it must stay a
// call. Here it gives the answer that is safe on any hardware.
#define HOOK(name)                                                                                                     \
    __attribute__((noinline, const)) bool __clc_##name(void)                                                           \
    {                                                                                                                  \
        return false;                                                                                                  \
    }

// Mesa reads the whole file at each start, and inlines a kernel's calls itself. So what is used often stays a call.
#define SHARED __attribute__((overloadable, noinline, const))

SHARED real product_error(real a, real b, real product)
{
    return dekker_error(a, b, product);
}

// Written by `ninja coefficients` from cbrt.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-65
static constant real CBRT_SERIES[] = {
    0x1.5555555555555p-1,
    0x1.c71c71cb41e31p-3,
    0x1.161f9e85717f9p-2,
};
#else
// relative error below 2^-31
static constant real CBRT_SERIES[] = {
    0x1.555556p-1f,
    0x1.c71c1cp-3f,
    0x1.16196ep-2f,
    0x1.417b44p-3f,
    0x1.84f148p-3f,
};
#endif

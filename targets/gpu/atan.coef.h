// Written by `ninja coefficients` from atan.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-59
static constant real LONG_ATAN_TAIL[] = {
    -0x1.5555555555542p-2,
    0x1.99999999972dfp-3,
    -0x1.24924923b8b68p-3,
    0x1.c71c7179bda11p-4,
    -0x1.745d0f17ba25fp-4,
    0x1.3b132158fc738p-4,
    -0x1.110a48bde41f1p-4,
    0x1.e16daefc405c1p-5,
    -0x1.ac570ec770bc3p-5,
    0x1.79470462a5b9dp-5,
    -0x1.394daf8d657ccp-5,
    0x1.bce39d9839e0fp-6,
    -0x1.c8c377d42b152p-7,
    0x1.e47f50cbed58fp-9,
};
#define OCTANT_COUNT (0x1.6b7p0)
#define OCTANT_STEP (0x1.1b400686fc4e6p-1)
#else
// relative error below 2^-28
static constant real LONG_ATAN_TAIL[] = {
    -0x1.555538p-2f,
    0x1.998ceep-3f,
    -0x1.23a544p-3f,
    0x1.b6cd58p-4f,
    -0x1.285c44p-4f,
    0x1.e42ap-6f,
};
#define OCTANT_COUNT (0x1.92dp0f)
#define OCTANT_STEP (0x1.ff1fecp-2f)
#endif

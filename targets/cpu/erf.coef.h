// Written by `ninja coefficients` from erf.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-56
static constant real ERF_REST[] = {
    0x1.06eba8214db69p-3,
    -0x1.812746b0379fep-2,
    0x1.ce2f21a0436e4p-4,
    -0x1.b82ce312ae13ap-6,
    0x1.565bcd1292ecbp-8,
    -0x1.c02db4805b15ep-11,
    0x1.f9a32dd4fbc3ap-14,
    -0x1.f4d22d48d6d15p-17,
    0x1.b9d8f9d5f2e8ap-20,
    -0x1.5e7dc9001ff49p-23,
    0x1.eaeadab14253dp-27,
    -0x1.f0df90df38f08p-31,
};
// weighted error below 2^-56
static constant real ERF_FACTOR[] = {
    0x1.db747ee409ac5p-2,
    -0x1.4369f60195ebdp-2,
    0x1.80ef8f454bd07p-3,
    -0x1.9d5868ddc5f89p-4,
    0x1.9831c2bfce8fdp-5,
    -0x1.779dd2021ff33p-6,
    0x1.452640e3bb117p-7,
    -0x1.0ab33d0e25f02p-8,
    0x1.a0ebf6bea2e56p-10,
    -0x1.37ed4a21c4d17p-11,
    0x1.c0332648b86afp-13,
    -0x1.3591f5845202fp-14,
    0x1.99f7d5fd96845p-16,
    -0x1.01bc1810a5b7dp-17,
    0x1.2dec510f41bc2p-19,
    -0x1.4076d3fb9154cp-21,
    0x1.29bf4ec71d29fp-23,
    -0x1.d1ef2f5040dd1p-26,
    0x1.2610b37419dp-28,
    -0x1.1c4c63d0e3febp-31,
    0x1.87d064fdec7bp-35,
    -0x1.548e267ca60b9p-39,
    0x1.174e36752a744p-44,
};
#else
#endif

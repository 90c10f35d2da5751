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
#define ERF_START (0x1.db747ee409ac5p-2)
static constant real ERF_SLOPE_BELOW[] = {
    0x1p0,
    0x1.e87e06b4e0373p0,
    0x1.91b2f213983f8p0,
    0x1.6d8a35c98bf38p-1,
    0x1.85adaf7b3af22p-3,
    0x1.cf979e294a477p-6,
    0x1.e3d505e512a34p-10,
};
// weighted error below 2^-56
static constant real ERF_SLOPE_ABOVE[] = {
    -0x1.4369f60195ed8p-2,
    -0x1.a8a96bf071d3cp-2,
    -0x1.e71c2305ad90cp-3,
    -0x1.2c33dc8698e58p-4,
    -0x1.8c6272125c018p-7,
    -0x1.c14b60da1e389p-11,
    -0x1.77188222acc37p-33,
};
#else
#endif

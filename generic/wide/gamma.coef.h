// Written by `ninja coefficients` from gamma.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define PI (0x1.921fb54442d18p1)
#define STIRLING_START (0x1.acfe390c97d69p-2)
// weighted error below 2^-55
static constant real INVERSE_GAMMA[] = {
    0x1.2788cfc6fb619p-1,
    -0x1.4fcf4026afa2ep-1,
    -0x1.5815e8fa2707p-5,
    0x1.5512320b43fc3p-3,
    -0x1.59af103c3335ap-5,
    -0x1.3b4af28484cefp-7,
    0x1.d919c52722763p-8,
    -0x1.317112cd900bfp-10,
    -0x1.c364fccf52a17p-13,
    0x1.0c8a788c31cp-13,
    -0x1.51cef9e0b308dp-16,
    -0x1.4fac5b9f6e2b1p-20,
    0x1.3045d5dae41c3p-20,
    -0x1.b9b5810cc8115p-23,
    0x1.53732e785cbc4p-28,
    0x1.5f9d2768f0218p-28,
};
// absolute error below 2^-54
static constant real STIRLING_TAIL[] = {
    0x1.55555555554a2p-4,
    -0x1.6c16c16582941p-9,
    0x1.a019de423bcb3p-11,
    -0x1.37ff050e3e9b8p-11,
    0x1.b37a1b7760b5ap-11,
    -0x1.8cc2e21e153e6p-10,
};
#else
#endif

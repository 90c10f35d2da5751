// Written by `ninja coefficients` from gamma.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define PI (0x1.921fb54442d18p1)
#define LN2 (0x1.62e42fefa39efp-1)
#define STIRLING_START (0x1.acfe390c97d69p-2)
// weighted error below 2^-32
static constant real GAMMA_FACTOR[] = {
    0x1.40d9320925b8dp1,
    0x1.abcc171683bb7p-3,
    0x1.1d715ba96f7c5p-7,
    -0x1.bd5544e2c6be2p-8,
    -0x1.e6e7930c0c439p-13,
    0x1.5eb75a00695eep-10,
};
// weighted error below 2^-27
static constant real LGAMMA_FACTOR[] = {
    0x1.8cc4bd8f1940cp-10,
    0x1.a2b7675bf7654p1,
    -0x1.9edc58958a02ep4,
    0x1.c50a7b3450e78p7,
    -0x1.567f605b0dd35p10,
    0x1.69707ab4ed754p12,
    -0x1.02de2dc65de52p14,
    0x1.e38565b73ae99p14,
    -0x1.0a4f6f703a814p15,
    0x1.09ab526be512cp14,
};
// absolute error below 2^-30
static constant real STIRLING_REST[] = {
    0x1.555551ba2d41ep-4,
    -0x1.6bdbac090df17p-9,
    0x1.81670d0cff018p-11,
};
#else
#endif

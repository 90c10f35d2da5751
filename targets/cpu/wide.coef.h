// Written by `ninja coefficients` from wide.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define INV_PI_0_HI (0x1.45f306dc9c882p-2)
#define INV_PI_0_LO (0x1.4a7f09d5f47d5p-55)
#define INV_PI_1_HI (-0x1.1b1bbead603d9p-29)
#define INV_PI_1_LO (0x1.5f47d4d377037p-83)
#define INV_PI_2_HI (-0x1.5ac07b1505c16p-54)
#define INV_PI_2_LO (0x1.a6ee06db14acdp-108)
#define INV_PI_3_HI (-0x1.505c1596447e5p-82)
#define INV_PI_3_LO (0x1.b14acc9e21c82p-136)
// relative error below 2^-33
static constant real WIDE_SINPI[] = {
    0x1.921fb54387e03p1,
    -0x1.4abbce1824226p2,
    0x1.466bb2df91668p1,
    -0x1.32cef4603d6e8p-1,
    0x1.4fc75a60b6094p-4,
    -0x1.c562c538f5997p-8,
};
// relative error below 2^-31
static constant real WIDE_TANPI[] = {
    0x1.921fb5420833ep-1,
    -0x1.1d8f976024dafp-1,
    -0x1.1406f3c6a427ap-3,
    -0x1.ad1e8c979caadp-5,
    -0x1.9dd5d603ee3c3p-6,
};
// relative error below 2^-37
static constant real WIDE_LOG2[] = {
    0x1.71547652bee39p1,
    0x1.ec709d129563ep-1,
    0x1.2777801132612p-1,
    0x1.a58d75d08a53ap-2,
    0x1.5ce9b7fe16cep-2,
};
// relative error below 2^-28
static constant real WIDE_EXP2[] = {
    0x1.62e430b1639d5p-1,
    0x1.ebfbdc30a894ep-3,
    0x1.c6aee53e6abc6p-5,
    0x1.3b2d524a2d6b7p-7,
    0x1.5f400e76a584ap-10,
    0x1.41fa9e9327507p-13,
};
#else
#endif

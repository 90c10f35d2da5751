// Written by `ninja coefficients` from log.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define SQRT_HALF (0x1.6a09e667f3bcdp-1)
#define LOG10_2 (0x1.34413509f79ffp-2)
#define INV_LN10 (0x1.bcb7b1526e50ep-2)
// relative error below 2^-52
static constant real ATANH_TAIL[] = {
    0x1.555555555396cp-1,
    0x1.999999a2925b4p-2,
    0x1.249241780464ap-2,
    0x1.c722781e8b444p-3,
    0x1.732c1e3d7823dp-3,
    0x1.58781d28efbe5p-3,
};
// relative error below 2^-55
static constant real FAR_ATANH_TAIL[] = {
    0x1.555555555579bp-1,
    0x1.99999998e6d06p-2,
    0x1.249249b91fa0bp-2,
    0x1.c71bfcecf3908p-3,
    0x1.747599c258b2fp-3,
    0x1.38448963d995p-3,
    0x1.3b2d5345b7bd9p-3,
};
#else
#endif

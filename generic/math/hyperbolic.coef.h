// Written by `ninja coefficients` from hyperbolic.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-57
static constant real COSH_TAIL[] = {
    0x1.000000000000dp-1,
    0x1.555555554f81dp-5,
    0x1.6c16c1875c45p-10,
    0x1.a0199200a9b13p-16,
    0x1.28b481601ce5p-22,
};
// relative error below 2^-61
static constant real SINH_TAIL[] = {
    0x1.5555555555559p-3,
    0x1.111111110f5b2p-7,
    0x1.a01a01b072ff9p-13,
    0x1.71ddf6984703fp-19,
    0x1.af6243cbbfb4dp-26,
};
#else
// relative error below 2^-33
static constant real COSH_TAIL[] = {
    0x1p-1f,
    0x1.5554ep-5f,
    0x1.6d56ecp-10f,
};
// relative error below 2^-34
static constant real SINH_TAIL[] = {
    0x1.555556p-3f,
    0x1.110fe4p-7f,
    0x1.a2895ep-13f,
};
#endif

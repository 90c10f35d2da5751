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
// relative error below 2^-57
static constant real TANH_TAIL[] = {
    -0x1.55555555554aap-4,
    0x1.11111110dbdfcp-7,
    -0x1.ba1ba10a1aab5p-11,
    0x1.664ec28922a49p-14,
    -0x1.223a8f909d1eap-17,
    0x1.c3274e5c9b7d7p-21,
};
// relative error below 2^-63
static constant real ATANH_TAIL[] = {
    0x1.5555555555554p-2,
    0x1.999999999a032p-3,
    0x1.249249243c37ap-3,
    0x1.c71c720b35d24p-4,
    0x1.745d07f8e7e23p-4,
    0x1.3b15ccf0f5f84p-4,
    0x1.10e1e983025cep-4,
    0x1.e71b1df95c6dfp-5,
    0x1.820d19ab41c09p-5,
    0x1.2c84a8e6a78eep-4,
};
#elif CLC_HALF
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
// relative error below 2^-32
static constant real TANH_TAIL[] = {
    -0x1.55554ep-4f,
    0x1.110582p-7f,
    -0x1.afcb94p-11f,
};
// relative error below 2^-35
static constant real ATANH_TAIL[] = {
    0x1.555556p-2f,
    0x1.9998bap-3f,
    0x1.24c19ep-3f,
    0x1.be73aep-4f,
    0x1.ce44e4p-4f,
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
// relative error below 2^-32
static constant real TANH_TAIL[] = {
    -0x1.55554ep-4f,
    0x1.110582p-7f,
    -0x1.afcb94p-11f,
};
// relative error below 2^-29
static constant real ATANH_TAIL[] = {
    0x1.55553cp-2f,
    0x1.99b064p-3f,
    0x1.216c38p-3f,
    0x1.0e861ep-3f,
};
#endif

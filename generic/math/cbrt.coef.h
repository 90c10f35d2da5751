// Written by `ninja coefficients` from cbrt.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define CBRT_2 (0x1.428a2f98d728bp0)
#define INV_CBRT_2 (0x1.965fea53d6e3dp-1)
// relative error below 2^-17
static constant real INV_CBRT_GUESS[] = {
    0x1.bf4695a1660b5p-1,
    -0x1.8d9a27e7855f5p-3,
    0x1.5ff9dd478dfe7p-4,
    -0x1.6b7e1b923e35ep-5,
    0x1.d1c73c9e3555cp-6,
    -0x1.16d6f128eb4e5p-6,
};
#else
#define CBRT_2 (0x1.428a3p0f)
#define INV_CBRT_2 (0x1.965feap-1f)
// relative error below 2^-17
static constant real INV_CBRT_GUESS[] = {
    0x1.bf4696p-1f,
    -0x1.8d9a28p-3f,
    0x1.5ff9aep-4f,
    -0x1.6b7e1p-5f,
    0x1.d1c99ap-6f,
    -0x1.16d74ap-6f,
};
#endif

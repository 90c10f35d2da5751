// Written by `ninja coefficients` from exp10.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define EXP10_ARG_MAX (0x1.46p8)
#define LOG2_10 (0x1.a934f0979a371p1)
#define EXP10_STEP_HI (0x1.34413509f8p-2)
#define EXP10_STEP_LO (-0x1.80433b83b532ap-44)
#define EXP10_SLOPE (0x1.26bb1bbb55516p1)
// relative error below 2^-57
static constant real EXP10_TAIL[] = {
    -0x1.76f00901e89a9p-53,
    0x1.53524c73cea78p1,
    0x1.0470591de2c28p1,
    0x1.2bd7609fd4d0fp0,
    0x1.1429ffd1f3c46p-1,
    0x1.a7ed70a287777p-3,
    0x1.16e4df63e461p-4,
    0x1.41165d3b96541p-6,
    0x1.4898b2c0233d5p-8,
    0x1.2f75d2c50cfdcp-10,
    0x1.f99d20b276d8bp-13,
};
#elif CLC_HALF
#define EXP10_ARG_MAX (0x1.7p5f)
#define LOG2_10 (0x1.a934fp1f)
#define EXP10_STEP_HI (0x1.344p-2f)
#define EXP10_STEP_LO (0x1.3509f8p-18f)
#define EXP10_SLOPE (0x1.26bb1cp1f)
// relative error below 2^-31
static constant real EXP10_TAIL[] = {
    -0x1.7f8fb2p-26f,
    0x1.53524cp1f,
    0x1.04704p1f,
    0x1.2bd76ep0f,
    0x1.144a46p-1f,
    0x1.a8f51ep-3f,
    0x1.fe190ep-5f,
};
#else
#define EXP10_ARG_MAX (0x1.7p5f)
#define LOG2_10 (0x1.a934fp1f)
#define EXP10_STEP_HI (0x1.344p-2f)
#define EXP10_STEP_LO (0x1.3509f8p-18f)
#define EXP10_SLOPE (0x1.26bb1cp1f)
// relative error below 2^-28
static constant real EXP10_TAIL[] = {
    0x1.7c48ccp-25f,
    0x1.53524ap1f,
    0x1.046f64p1f,
    0x1.2bd9b2p0f,
    0x1.158706p-1f,
    0x1.a6b30ep-3f,
};
#endif

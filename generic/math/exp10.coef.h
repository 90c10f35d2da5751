// Written by `ninja coefficients` from exp10.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define EXP10_ARG_MAX (0x1.46p8)
#define LOG2_10 (0x1.a934f0979a371p1)
#define EXP10_STEP_HI (0x1.34413509f8p-2)
#define EXP10_STEP_LO (-0x1.80433b83b532ap-44)
// relative error below 2^-57
static constant real EXP10_TAIL[] = {
    0x1.35d8dddaaa8adp-2,
    0x1.53524c73cea78p1,
    0x1.0470591de2c2dp1,
    0x1.2bd7609fd4d0fp0,
    0x1.1429ffd1f2d62p-1,
    0x1.a7ed70a28776ep-3,
    0x1.16e4df665b6bp-4,
    0x1.41165d3b983cp-6,
    0x1.4898acc25c8eap-8,
    0x1.2f75d2c1e7ce5p-10,
    0x1.f9a809187eddp-13,
};
#elif CLC_HALF
#define EXP10_ARG_MAX (0x1.7p5f)
#define LOG2_10 (0x1.a934fp1f)
#define EXP10_STEP_HI (0x1.344p-2f)
#define EXP10_STEP_LO (0x1.3509f8p-18f)
// relative error below 2^-31
static constant real EXP10_TAIL[] = {
    0x1.35d8dep-2f,
    0x1.53524cp1f,
    0x1.04705p1f,
    0x1.2bd76ep0f,
    0x1.1437d4p-1f,
    0x1.a8f51ep-3f,
    0x1.0bfdb8p-4f,
};
#else
#define EXP10_ARG_MAX (0x1.7p5f)
#define LOG2_10 (0x1.a934fp1f)
#define EXP10_STEP_HI (0x1.344p-2f)
#define EXP10_STEP_LO (0x1.3509f8p-18f)
// relative error below 2^-28
static constant real EXP10_TAIL[] = {
    0x1.35d8e2p-2f,
    0x1.53524ap1f,
    0x1.046f76p1f,
    0x1.2bd9cap0f,
    0x1.157df2p-1f,
    0x1.a68e7ep-3f,
};
#endif

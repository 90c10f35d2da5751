// Written by `ninja coefficients` from rough.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-18
static constant real ROUGH_EXP2[] = {
    0x1.62d51cp-1,
    0x1.ee587p-3,
    0x1.aa404p-5,
    0x1.bc31p-7,
};
// relative error below 2^-28
static constant real FAIR_EXP2[] = {
    0x1.62e42ap-1,
    0x1.ebfdap-3,
    0x1.c683ep-5,
    0x1.3d368p-7,
    0x1.459p-10,
    0x1.c8ep-13,
};
// relative error below 2^-14
static constant real ROUGH_LOG2[] = {
    0x1.715142ebab458p0,
    -0x1.70ec6b0e4a29dp-1,
    0x1.f0f490ab526a6p-2,
    -0x1.904ccab3b19bbp-2,
    0x1.04e520eb0c3e9p-2,
};
// relative error below 2^-25
static constant real FAIR_LOG2[] = {
    0x1.715475b260c55p0,
    -0x1.7154707570b5ep-1,
    0x1.ec73d88abb40fp-2,
    -0x1.715c5718adf51p-2,
    0x1.26d34fd33543fp-2,
    -0x1.e959eb925415ep-3,
    0x1.b9cb6f7283aafp-3,
    -0x1.a88d546d543b5p-3,
    0x1.01c529f1b3f75p-3,
};
#define ROUGH_LN2 (0x1.62e42fefa39efp-1)
#define ROUGH_LOG10_2 (0x1.34413509f79ffp-2)
#define FAIR_LOG2_10_HI (0x1.a935p1)
#define FAIR_LOG2_10_LO (-0x1.ed0cb91d406dbp-20)
static constant real FUSED_HALF_PI[] = {
    0x1.921fb6p0,
    -0x1.777a5cp-25,
    -0x1.ee59dap-50,
};
static constant real SHORT_HALF_PI[] = {
    0x1.92p0,
    0x1.fcp-12,
    -0x1.58p-21,
    0x1.1p-30,
    0x1.68c234p-39,
};
// relative error below 2^-12
static constant real ROUGH_SIN[] = {
    -0x1.542d3c872841fp-3,
    0x1.f4b1a8ffa3ca6p-8,
};
// relative error below 2^-14
static constant real ROUGH_TAN[] = {
    0x1.573d35784a7c9p-2,
    0x1.dd5fa625538e1p-4,
    0x1.82150ac410384p-4,
};
#else
// relative error below 2^-18
static constant real ROUGH_EXP2[] = {
    0x1.62d51cp-1f,
    0x1.ee587p-3f,
    0x1.aa404p-5f,
    0x1.bc31p-7f,
};
// relative error below 2^-28
static constant real FAIR_EXP2[] = {
    0x1.62e42ap-1f,
    0x1.ebfdap-3f,
    0x1.c683ep-5f,
    0x1.3d368p-7f,
    0x1.459p-10f,
    0x1.c8ep-13f,
};
// relative error below 2^-14
static constant real ROUGH_LOG2[] = {
    0x1.715142p0f,
    -0x1.70ec6ep-1f,
    0x1.f0f4f6p-2f,
    -0x1.904c76p-2f,
    0x1.04e2b6p-2f,
};
// relative error below 2^-25
static constant real FAIR_LOG2[] = {
    0x1.715476p0f,
    -0x1.71547p-1f,
    0x1.ec737p-2f,
    -0x1.715c54p-2f,
    0x1.26dc88p-2f,
    -0x1.e963f6p-3f,
    0x1.b94422p-3f,
    -0x1.a82078p-3f,
    0x1.02805ap-3f,
};
#define ROUGH_LN2 (0x1.62e43p-1f)
#define ROUGH_LOG10_2 (0x1.344136p-2f)
#define FAIR_LOG2_10_HI (0x1.a935p1f)
#define FAIR_LOG2_10_LO (-0x1.ed0cbap-20f)
static constant real FUSED_HALF_PI[] = {
    0x1.921fb6p0f,
    -0x1.777a5cp-25f,
    -0x1.ee59dap-50f,
};
static constant real SHORT_HALF_PI[] = {
    0x1.92p0f,
    0x1.fcp-12f,
    -0x1.58p-21f,
    0x1.1p-30f,
    0x1.68c234p-39f,
};
// relative error below 2^-12
static constant real ROUGH_SIN[] = {
    -0x1.542d3cp-3f,
    0x1.f4b1a2p-8f,
};
// relative error below 2^-14
static constant real ROUGH_TAN[] = {
    0x1.573d36p-2f,
    0x1.dd5f9cp-4f,
    0x1.821516p-4f,
};
#endif

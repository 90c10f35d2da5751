// Written by `ninja coefficients` from exp.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define EXP_ARG_MAX (0x1.77p9)
#define EXP_NORMAL_MAX (0x1.62p9)
#define INV_LN2 (0x1.71547652b82fep0)
#define LN2_HI (0x1.62e42fefa4p-1)
#define LN2_LO (-0x1.8432a1b0e2634p-43)
// relative error below 2^-57
static constant real EXP_TAIL[] = {
    0x1.000000000000bp-1,
    0x1.55555555554f5p-3,
    0x1.5555555550076p-5,
    0x1.111111112879p-7,
    0x1.6c16c185ea6fap-10,
    0x1.a01a012912cf5p-13,
    0x1.a019954387227p-16,
    0x1.71df220640e68p-19,
    0x1.28b1eaad01c0dp-22,
    0x1.ad8e679850e58p-26,
};
// relative error below 2^-61
static constant real EXPM1_TAIL[] = {
    0x1.5555555555559p-3,
    0x1.5555555555547p-5,
    0x1.111111110f5bp-7,
    0x1.6c16c16c1d62p-10,
    0x1.a01a01b073f5ap-13,
    0x1.a01a0180e1a91p-16,
    0x1.71ddf695e497bp-19,
    0x1.27e52dcf671cfp-22,
    0x1.af6247a48d86fp-26,
    0x1.1ef44895946c7p-29,
};
#elif CLC_HALF
#define EXP_ARG_MAX (0x1.a4p6f)
#define EXP_NORMAL_MAX (0x1.5cp6f)
#define INV_LN2 (0x1.715476p0f)
#define LN2_HI (0x1.62e4p-1f)
#define LN2_LO (0x1.7f7d1cp-20f)
// relative error below 2^-32
static constant real EXP_TAIL[] = {
    0x1p-1f,
    0x1.555552p-3f,
    0x1.5554ep-5f,
    0x1.1115a2p-7f,
    0x1.6d56e6p-10f,
    0x1.9acc86p-13f,
};
// relative error below 2^-33
static constant real EXPM1_TAIL[] = {
    0x1.555556p-3f,
    0x1.555558p-5f,
    0x1.110fe4p-7f,
    0x1.6c0efep-10f,
    0x1.a28962p-13f,
    0x1.ab2edcp-16f,
};
#else
#define EXP_ARG_MAX (0x1.a4p6f)
#define EXP_NORMAL_MAX (0x1.5cp6f)
#define INV_LN2 (0x1.715476p0f)
#define LN2_HI (0x1.62e4p-1f)
#define LN2_LO (0x1.7f7d1cp-20f)
// relative error below 2^-28
static constant real EXP_TAIL[] = {
    0x1.fffffap-2f,
    0x1.55548ap-3f,
    0x1.555a12p-5f,
    0x1.123f78p-7f,
    0x1.696e34p-10f,
};
// relative error below 2^-30
static constant real EXPM1_TAIL[] = {
    0x1.555556p-3f,
    0x1.5554eep-5f,
    0x1.11101p-7f,
    0x1.6d4708p-10f,
    0x1.a22536p-13f,
};
#endif

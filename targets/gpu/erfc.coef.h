// Written by `ninja coefficients` from erfc.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define WHOLE_ERFC_START (-0x1.4p-1)
#define WHOLE_ERFC_SLOPE (0x1.5p1)
// weighted error below 2^-57
static constant real WHOLE_ERFC_BEND[] = {
    -0x1.444d3e6cd33abp-7,
    0x1.0c962a370ae09p-4,
    0x1.83d61c524140bp-1,
    -0x1.802b39089abfdp1,
    -0x1.43821ef9d164p1,
    0x1.212cf33f182eep3,
    0x1.cd18085e8b65bp2,
    -0x1.337867fbe25e6p5,
    -0x1.32b3a93598575p3,
    0x1.6133a4a2d0adfp7,
    -0x1.8927ac7cdefa7p6,
    -0x1.6d8a4e1cea9cap9,
    0x1.2b7cc5372fa02p10,
    0x1.0a4db85a8c751p11,
    -0x1.fa9db5bb85286p12,
    0x1.2604845940184p7,
    0x1.20129001edb44p15,
    -0x1.8be0f0b6cec02p15,
    -0x1.60478bf42518dp16,
    0x1.51b6a663bcabap18,
    -0x1.02d4356430e47p17,
    -0x1.1c1e2c97501ffp20,
    0x1.f2f4709497fbcp20,
    0x1.1da62373ba953p20,
    -0x1.802445327120dp22,
    0x1.92e940f16e0c7p21,
    0x1.7b3fc0f681016p21,
};
#else
#define WHOLE_ERFC_START (-0x1.4p-1f)
#define WHOLE_ERFC_SLOPE (0x1.5p1f)
// weighted error below 2^-27
static constant real WHOLE_ERFC_BEND[] = {
    -0x1.444d3ap-7f,
    0x1.0c960cp-4f,
    0x1.83d5b4p-1f,
    -0x1.802904p1f,
    -0x1.436792p1f,
    0x1.20c74cp3f,
    0x1.c8c25ap2f,
    -0x1.2b8bdap5f,
    -0x1.f66382p2f,
    0x1.174daep7f,
    -0x1.37c1acp6f,
    -0x1.334aacp7f,
};
#endif

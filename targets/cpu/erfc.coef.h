// Written by `ninja coefficients` from erfc.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
static constant real WIDE_ERFC_BELOW[] = {
    0x1.130cfbfc6540dp4,
    0x1.458639d5e4a38p5,
    0x1.4a6f3a14cec42p5,
    0x1.6ca9dc725c3dfp4,
    0x1.bf3c81908e582p2,
    0x1p0,
};
// weighted error below 2^-27
static constant real WIDE_ERFC_ABOVE[] = {
    0x1.130cfc0da5384p4,
    0x1.54afde5b6dfbcp4,
    0x1.9295c31517a38p3,
    0x1.f89e981a3078dp1,
    0x1.20de57b558c55p-1,
};
// weighted error below 2^-57
static constant real ERFC_EXCESS[] = {
    -0x1.42b3c4e95d738p-7,
    0x1.09f1073da9c1dp-4,
    0x1.811b59539d56bp-1,
    -0x1.7615934606e24p1,
    -0x1.34b293b7692dp1,
    0x1.a2de80010e15ep2,
    0x1.468368de7a32cp3,
    -0x1.7f6db40473a25p4,
    -0x1.ab2c092566906p4,
    0x1.9f907fab4146cp6,
    0x1.9cec768766638p3,
    -0x1.9fbf97a9d496cp8,
    0x1.c5032f952718p8,
    0x1.0ef7a772a20ccp10,
    -0x1.bd5c6196b21ap11,
    0x1.33cb68636a0fcp10,
    0x1.a93d477c39e2ep13,
    -0x1.f104c2ca35db9p14,
    0x1.00dc83325a3fbp10,
    0x1.318b52f4a5723p17,
    -0x1.5b07ff8623136p18,
    -0x1.7e80f4dc252cep16,
    0x1.01fb4acb88dcbp21,
    -0x1.60214a669fd87p21,
    -0x1.3406e39909ec4p22,
    0x1.a97eb80d6787ep23,
    0x1.4a5feeeb2ef72p20,
    -0x1.0bd9345011f73p24,
};
#else
#endif

// Written by `ninja coefficients` from erfc.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// weighted error below 2^-28
static constant real WIDE_ERFC[] = {
    0x1.20d2ce481a85ep-1,
    0x1.b2b72fc34a5f1p0,
    0x1.2855fbdde3523p2,
    0x1.f13a062321cf5p3,
    -0x1.f9000606be26fp-3,
    0x1.24ef81c8b697p8,
    -0x1.e03d449918cdcp9,
    0x1.b6251274763d6p11,
    -0x1.66a09050a4423p12,
    0x1.9a6a1285709c7p11,
};
// weighted error below 2^-57
static constant real ERFC_WHOLE_BEND[] = {
    -0x1.444d3e6cd33acp-7,
    0x1.0c962a370ae07p-4,
    0x1.83d61c52414b3p-1,
    -0x1.802b39089ab2p1,
    -0x1.43821ef9dce81p1,
    0x1.212cf33f0f38cp3,
    0x1.cd18086876cd5p2,
    -0x1.337867f96ceaap5,
    -0x1.32b3ada97cde2p3,
    0x1.6133a44da079ap7,
    -0x1.89276012d2487p6,
    -0x1.6d8a48a9efc8ep9,
    0x1.2b7b1e9b1f7c9p10,
    0x1.0a4dafd84a913p11,
    -0x1.fa85228b0d735p12,
    0x1.24b6b6fe844fdp7,
    0x1.1f94d6c468192p15,
    -0x1.8b7787eb361b3p15,
    -0x1.595a230ea61fp16,
    0x1.4f9e505cfc381p18,
    -0x1.450d25f37f308p17,
    -0x1.0f5755ce5b2ffp20,
    0x1.2cb5d94009071p21,
    0x1.830fe3ceb64fp18,
    -0x1.1cb62f1d2f711p23,
    0x1.286bf117e804ap23,
    0x1.8826da392b2bap23,
    -0x1.5dda1513d560dp24,
};
#else
#endif

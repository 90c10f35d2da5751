// Written by `ninja coefficients` from exp2.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define EXP2_ARG_MAX (0x1.0ep10)
#define EXP2_SLOPE (0x1.62e42fefa39efp-1)
// relative error below 2^-57
static constant real EXP2_TAIL[] = {
    0x1.62cb8605457dcp-55,
    0x1.ebfbdff82c5a5p-3,
    0x1.c6b08d7049ff1p-5,
    0x1.3b2ab6fb9ff4cp-7,
    0x1.5d87fe78cbfc2p-10,
    0x1.4309130f35c43p-13,
    0x1.ffcbfbb016488p-17,
    0x1.62bfc6af6a3c2p-20,
    0x1.b5266f0a27836p-24,
    0x1.e61cf384b596fp-28,
    0x1.e7b1568715bc2p-32,
};
#elif CLC_HALF
#define EXP2_ARG_MAX (0x1.3p7f)
#define EXP2_SLOPE (0x1.62e43p-1f)
// relative error below 2^-32
static constant real EXP2_TAIL[] = {
    -0x1.5f7926p-31f,
    0x1.ebfbep-3f,
    0x1.c6b07ap-5f,
    0x1.3b2a48p-7f,
    0x1.5d9a22p-10f,
    0x1.4424dcp-13f,
    0x1.ecd488p-17f,
};
#else
#define EXP2_ARG_MAX (0x1.3p7f)
#define EXP2_SLOPE (0x1.62e43p-1f)
// relative error below 2^-28
static constant real EXP2_TAIL[] = {
    0x1.60c1f8p-26f,
    0x1.ebfbdcp-3f,
    0x1.c6aee6p-5f,
    0x1.3b2d74p-7f,
    0x1.5f3fccp-10f,
    0x1.41e49ep-13f,
};
#endif

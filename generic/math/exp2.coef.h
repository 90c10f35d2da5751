// Written by `ninja coefficients` from exp2.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define EXP2_ARG_MAX (0x1.0ep10)
// relative error below 2^-57
static constant real EXP2_TAIL[] = {
    0x1.8b90bfbe8e7bdp-3,
    0x1.ebfbdff82c5a5p-3,
    0x1.c6b08d704a046p-5,
    0x1.3b2ab6fb9ff4cp-7,
    0x1.5d87fe78c001ap-10,
    0x1.4309130f35bd2p-13,
    0x1.ffcbfbdf73e7cp-17,
    0x1.62bfc6af8ce7ep-20,
    0x1.b52619c7b144ep-24,
    0x1.e61cf331c18bp-28,
    0x1.e823bca2ab227p-32,
};
#elif CLC_HALF
#define EXP2_ARG_MAX (0x1.3p7f)
// relative error below 2^-32
static constant real EXP2_TAIL[] = {
    0x1.8b90cp-3f,
    0x1.ebfbep-3f,
    0x1.c6b072p-5f,
    0x1.3b2a48p-7f,
    0x1.5da0dcp-10f,
    0x1.4424dep-13f,
    0x1.e5f42cp-17f,
};
#else
#define EXP2_ARG_MAX (0x1.3p7f)
// relative error below 2^-28
static constant real EXP2_TAIL[] = {
    0x1.8b90c2p-3f,
    0x1.ebfbdap-3f,
    0x1.c6af0cp-5f,
    0x1.3b2efp-7f,
    0x1.5f3262p-10f,
    0x1.40e14ep-13f,
};
#endif

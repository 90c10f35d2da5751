// Written by `ninja coefficients` from log.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-62
static constant real WIDE_LOG_TAIL[] = {
    0x1.555555555554fp-1,
    0x1.999999999c15bp-2,
    0x1.24924921e6fe5p-2,
    0x1.c71c748ce6f3fp-3,
    0x1.745c4b977115fp-3,
    0x1.3b35a76777094p-3,
    0x1.0dcd50a6c0f7cp-3,
    0x1.1b75928799d54p-3,
};
#else
#define WHOLE_LN2 (0x1.62e43p-1f)
// relative error below 2^-27
static constant real WIDE_LOG_TAIL[] = {
    -0x1p-1f,
    0x1.5555a6p-2f,
    -0x1.00004ep-2f,
    0x1.9968eap-3f,
    -0x1.54eb3ep-3f,
    0x1.288588p-3f,
    -0x1.0db768p-3f,
    0x1.ad45e2p-4f,
    -0x1.721e2ep-5f,
};
#endif

// Written by `ninja coefficients` from trig_pi.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-57
static constant real SINPI_REST[] = {
    0x1.21fb54442d184p-3,
    -0x1.2aef39896f94p0,
    0x1.466bc6775a983p1,
    -0x1.32d2cce621bdep-1,
    0x1.50783482d46eep-4,
    -0x1.e3074cd09af56p-8,
    0x1.e8f317ab79051p-12,
    -0x1.6f6f7e68906afp-16,
    0x1.9bf3775b137f4p-21,
};
// weighted error below 2^-57
static constant real TANPI_REST[] = {
    -0x1.d067c91b1bbebp-4,
    0x1.45f306dc9c87ep-1,
    -0x1.79ede5d61c15p-3,
    0x1.5404d3dfa7a6cp-4,
    -0x1.4a4437db6006dp-5,
    0x1.475615c4fbb1ap-6,
    -0x1.466671b0ab4d1p-7,
    0x1.460762b0591ddp-8,
    -0x1.4511dede7e1c5p-9,
    0x1.3dc94908e4d06p-10,
    -0x1.16fd60b066b82p-11,
    0x1.3fc7539afd13p-13,
};
#else
// relative error below 2^-27
static constant real SINPI_REST[] = {
    0x1.21fb52p-3f,
    -0x1.2aef06p0f,
    0x1.4668b4p1f,
    -0x1.324d46p-1f,
    0x1.3db7a6p-4f,
};
// weighted error below 2^-26
static constant real TANPI_REST[] = {
    -0x1.d067c8p-4f,
    0x1.45f3p-1f,
    -0x1.79e86ap-3f,
    0x1.5340eap-4f,
    -0x1.3dc72p-5f,
    0x1.cc2344p-7f,
};
#endif

// Written by `ninja coefficients` from trig.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define TURNS_0_TOP (0x1.45f306ep-2)
#define TURNS_0_HI (-0x1.b1bbeadp-33)
#define TURNS_0_LO (-0x1.80f62a0b82b2dp-63)
#define TURNS_1_TOP (-0x1.1b1bbebp-29)
#define TURNS_1_HI (0x1.4fe13acp-60)
#define TURNS_1_LO (-0x1.70565911f924fp-92)
#define TURNS_2_TOP (-0x1.5ac07b1p-54)
#define TURNS_2_HI (-0x1.4170566p-84)
#define TURNS_2_LO (0x1.bb81b6c52b328p-114)
#define TURNS_3_TOP (-0x1.505c159p-82)
#define TURNS_3_HI (-0x1.911f925p-112)
#define TURNS_3_LO (0x1.4acc9e21c821p-144)
// relative error below 2^-54
static constant real SINPI[] = {
    0x1.921fb54442d18p1,
    -0x1.4abbce625be3cp2,
    0x1.466bc6775a217p1,
    -0x1.32d2cce5f9b32p-1,
    0x1.5078347460911p-4,
    -0x1.e30746d9d5778p-8,
    0x1.e8f1ae6e71eabp-12,
    -0x1.6f41ddb21e574p-16,
    0x1.972d95fb8461p-21,
};
// relative error below 2^-54
static constant real TANPI[] = {
    0x1.921fb54442d18p-1,
    -0x1.1d8f9b879ba7p-1,
    -0x1.1401fac06a92cp-3,
    -0x1.af330b0beb82dp-5,
    -0x1.70da2874f58bap-6,
    -0x1.43bbbfcdb1d29p-7,
    -0x1.1ed29451a851p-8,
    -0x1.f17a06f91112fp-10,
    -0x1.17d7603d5d7edp-10,
};
#else
#endif

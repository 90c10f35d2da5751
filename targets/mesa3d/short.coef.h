// Written by `ninja coefficients` from short.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define PI_HI (0x1.922p1)
#define BEND_HI (-0x1.3bep2)
// relative error below 2^-37
static constant real SINPI_TAIL[] = {
    -0x1.2aef142897906p-17,
    -0x1.4abbce564ccf6p2,
    0x1.466bba8bf8073p1,
    -0x1.32ca854b5d0acp-1,
    0x1.4bc2552a9b705p-4,
};
// relative error below 2^-33
static constant real COSPI_TAIL[] = {
    0x1.86708f89c14a1p-11,
    0x1.03c1dd9617ba8p2,
    -0x1.55c5dfbc308d7p0,
    0x1.d9d57dec68e4ep-3,
};
#define SHORT_INV_PI_HI (0x1.46p-2)
#define SHORT_INV_PI_LO (-0x1.9f246c6efab58p-15)
#else
#define PI_HI (0x1.922p1f)
#define BEND_HI (-0x1.3bep2f)
// relative error below 2^-33
static constant real SINPI_TAIL[] = {
    -0x1.2af108p-17f,
    -0x1.4abbcep2f,
    0x1.466b8ep1f,
    -0x1.32babap-1f,
    0x1.482092p-4f,
};
// relative error below 2^-33
static constant real COSPI_TAIL[] = {
    0x1.867068p-11f,
    0x1.03c1dep2f,
    -0x1.55c60ap0f,
    0x1.d9dfecp-3f,
};
#define SHORT_INV_PI_HI (0x1.46p-2f)
#define SHORT_INV_PI_LO (-0x1.9f246cp-15f)
#endif

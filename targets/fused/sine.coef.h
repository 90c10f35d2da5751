// Written by `ninja coefficients` from sine.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-61
static constant real SINE_REST[] = {
    -0x1.5555555555554p-5,
    0x1.11111111110c8p-7,
    -0x1.a01a01a014d49p-13,
    0x1.71de3a529e891p-19,
    -0x1.ae6454d2f9b46p-26,
    0x1.6123cc8b71a4fp-33,
    -0x1.ae435d84861c9p-41,
    0x1.882debe39fc47p-49,
};
#else
// relative error below 2^-27
static constant real SINE_REST[] = {
    -0x1.55552ep-5f,
    0x1.110ec8p-7f,
    -0x1.9f6ddap-13f,
    0x1.5d9ed6p-19f,
};
#endif

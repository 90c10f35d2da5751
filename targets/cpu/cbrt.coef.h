// Written by `ninja coefficients` from cbrt.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-58
static constant real CBRT_LONG_SERIES[] = {
    0x1.555555555555ap-1,
    0x1.c71c71c71c734p-3,
    0x1.161f9add2f016p-2,
    0x1.40436c8287851p-3,
    0x1.78732f5b43b0dp-3,
    0x1.feac635ec37a8p-4,
    0x1.253432f8a911ep-3,
    0x1.afdca68f5a048p-4,
    0x1.ec0a269059d49p-4,
    0x1.7d4cbd5b8897ap-4,
};
#else
#endif

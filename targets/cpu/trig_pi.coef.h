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
#else
// relative error below 2^-27
static constant real SINPI_REST[] = {
    0x1.21fb52p-3f,
    -0x1.2aef06p0f,
    0x1.4668b4p1f,
    -0x1.324d46p-1f,
    0x1.3db7a6p-4f,
};
#endif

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
// weighted error below 2^-56
static constant real TANPI_REST[] = {
    -0x1.2b47ce276c554p-5,
    0x1.302be083279d1p-1,
    -0x1.412f96a682029p-3,
    0x1.0ccda47904139p-4,
    -0x1.e9402bb67a31bp-6,
    0x1.c791ce6e8803ep-7,
    -0x1.ab3f3a5fea21p-8,
    0x1.91a0e154243f5p-9,
    -0x1.79d4a802d0992p-10,
    0x1.6389ac2b9599bp-11,
    -0x1.5221b7e63f733p-12,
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
// weighted error below 2^-27
static constant real TANPI_REST[] = {
    -0x1.2b47cep-5f,
    0x1.302bep-1f,
    -0x1.412f1ep-3f,
    0x1.0ccbd2p-4f,
    -0x1.ebc33ap-6f,
    0x1.cc2344p-7f,
};
#endif

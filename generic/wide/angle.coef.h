// Written by `ninja coefficients` from angle.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define PI (0x1.921fb54442d18p1)
#define INV_PI (0x1.45f306dc9c883p-2)
#define PI_PAIR ((pair){0x1.921fb54442d18p1, 0x1.1a62633145c07p-53})
#define INV_PI_PAIR ((pair){0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56})
#define TAN_PI_8 (0x1.a827999fcef32p-2)
// relative error below 2^-55
static constant real ASIN_TAIL[] = {
    0x1.555555555539p-3,
    0x1.333333336e80fp-4,
    0x1.6db6db427a4f8p-5,
    0x1.f1c72c38fb342p-6,
    0x1.6e89f440197a7p-6,
    0x1.1c6be1a687737p-6,
    0x1.c6fdc1aaa5376p-7,
    0x1.8ec2fca6040a1p-7,
    0x1.abcf5cd7c782dp-8,
    0x1.3ff4a990af5b3p-6,
    -0x1.09d328339a3cbp-6,
    0x1.056d6c81371d9p-5,
};
// relative error below 2^-54
static constant real ATAN_TAIL[] = {
    -0x1.5555555555316p-2,
    0x1.999999994934bp-3,
    -0x1.24924905671a7p-3,
    0x1.c71c65c841eeap-4,
    -0x1.745bc280614acp-4,
    0x1.3afc2b7b22ec5p-4,
    -0x1.1004d79105e4p-4,
    0x1.d2515bfad2062p-5,
    -0x1.650da18e17189p-5,
    0x1.5c3679b6df753p-6,
};
#else
#endif

// Written by `ninja coefficients` from tanpi.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#define TANPI_START (0x1.68p-1f)
// weighted error below 2^-27
static constant real TANPI_REST[] = {
    0x1.52e0c6p-7f,
    0x1.302bep-1f,
    -0x1.412f1ep-3f,
    0x1.0ccbd2p-4f,
    -0x1.ebc33ap-6f,
    0x1.cc2344p-7f,
};

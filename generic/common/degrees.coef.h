// Written by `ninja coefficients` from degrees.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define DEGREES_PER_RADIAN ((pair){0x1.ca5dc1a63c1f8p5, -0x1.1e7ab456405f9p-49})
#define RADIANS_PER_DEGREE ((pair){0x1.1df46a2529d39p-6, 0x1.5c1d8becdd291p-62})
#else
#define DEGREES_PER_RADIAN ((pair){0x1.ca5dc2p5f, -0x1.670f82p-21f})
#define RADIANS_PER_DEGREE ((pair){0x1.1df46ap-6f, 0x1.294e9cp-33f})
#endif

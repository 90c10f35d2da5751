// Written by `ninja coefficients` from bases.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define LOG2_OF_E ((pair){0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56})
#define LOG2_OF_10 ((pair){0x1.a934f0979a371p1, 0x1.7f2495fb7fa6dp-53})
#define LOG_OF_2 ((pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56})
#define LOG10_OF_2 ((pair){0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59})
#else
#define LOG2_OF_E ((pair){0x1.715476p0f, 0x1.4ae0cp-26f})
#define LOG2_OF_10 ((pair){0x1.a934fp1f, 0x1.2f346ep-24f})
#define LOG_OF_2 ((pair){0x1.62e43p-1f, -0x1.05c61p-29f})
#define LOG10_OF_2 ((pair){0x1.344136p-2f, -0x1.ec10cp-27f})
#endif

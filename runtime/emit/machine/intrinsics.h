// Reaching a GPU's LLVM intrinsics from code that is compiled for SPIR.
#pragma once

#include <clc/real.h>

// A function of the axis, from the intrinsics PREFIX.x, PREFIX.y and PREFIX.z.
#define BY_AXIS(name, prefix)                                                                                          \
    uint name##_x(void) __asm(prefix ".x");                                                                            \
    uint name##_y(void) __asm(prefix ".y");                                                                            \
    uint name##_z(void) __asm(prefix ".z");                                                                            \
    HELPER uint name(int axis)                                                                                         \
    {                                                                                                                  \
        return axis == 0 ? name##_x() : axis == 1 ? name##_y() : name##_z();                                           \
    }

// SPIR-V's scopes.
enum { CROSS_DEVICE, DEVICE, WORK_GROUP };

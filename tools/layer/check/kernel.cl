// The device's side of the check. The build links it with ieee under strict arithmetic, as a program would be, once
// for each choice of WITH_HALF and WITH_DOUBLE.
#include "trials.h"

#define R(x) ((real)(x))
#define EITHER(device, host) (device)
#define FUSED fma

#define STORE(fact, expression)                                                                                        \
    slot += CASES;                                                                                                     \
    *(global real *)slot = (expression);

#define CHECK(type, number, trials)                                                                                    \
    {                                                                                                                  \
        typedef type real;                                                                                             \
        global uint2 *slot = slots + number * ROWS * CASES + get_global_id(0);                                         \
        real a = *(global real *)slot, b = *(global real *)(slot + CASES), c = *(global real *)(slot + 2 * CASES);     \
        slot += (OPERANDS - 1) * CASES;                                                                                \
        trials(STORE)                                                                                                  \
    }

#define through_half(x, slot) (vstore_half(x, 0, (global half *)slot), vload_half(0, (global half *)slot))

kernel void check(global uint2 *slots)
{
    CHECK(float, CHECKED_FLOAT, FLOAT_TRIALS)
#if WITH_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
    CHECK(double, CHECKED_DOUBLE, ALL_TRIALS)
#endif
#if WITH_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    CHECK(half, CHECKED_HALF, HALF_TRIALS)
#endif
}

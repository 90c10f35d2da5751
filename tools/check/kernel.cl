// The device's side of the check. The build links it with ieee under strict arithmetic, as a program would be, once
// for each choice of WITH_HALF and WITH_DOUBLE.
#include "trials.h"

#define R(x) ((real)(x))
#define EITHER(device, host) (device)
#define FUSED fma

#define STORE(fact, expression)                                                                                        \
    slot += CASES;                                                                                                     \
    *(global real *)slot = (expression);

#define CHECK(type, number, rows_before, trials)                                                                       \
    {                                                                                                                  \
        typedef type real;                                                                                             \
        global uint2 *slot = slots + number * ROWS * CASES + get_global_id(0);                                         \
        real a = *(global real *)slot, b = *(global real *)(slot + CASES), c = *(global real *)(slot + 2 * CASES);     \
        slot += (OPERANDS - 1 + (rows_before)) * CASES;                                                                \
        trials(STORE)                                                                                                  \
    }

#define through_half(x, slot) (vstore_half(x, 0, (global half *)slot), vload_half(0, (global half *)slot))
#define through_half4(mode, x)                                                                                         \
    (vstore_half4##mode((float4)(x), 0, (global half *)slot), vload_half4(0, (global half *)slot).w)

kernel void check(global uint2 *slots)
{
    CHECK(float, CHECKED_FLOAT, 0, FLOAT_TRIALS)
#if WITH_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
    CHECK(double, CHECKED_DOUBLE, 0, DOUBLE_TRIALS)
#endif
#if WITH_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    CHECK(half, CHECKED_HALF, 0, HALF_TRIALS)
#endif
}

// Only for a device that has passed the rest: to launch this ends the process on Clover.
kernel void check_half_vectors(global uint2 *slots)
{
    CHECK(float, CHECKED_FLOAT, 0 FLOAT_TRIALS(ONE), HALF_VECTOR_TRIALS)
}

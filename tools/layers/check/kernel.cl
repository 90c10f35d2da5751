// The device's side of the check. The build compiles it once for each choice of WITH_HALF and WITH_DOUBLE, and the
// layer links it with ieee under strict arithmetic, as a program would be.
#include "trials.h"

#pragma OPENCL FP_CONTRACT OFF

#define R(x) ((real)(x))
#define EITHER(device, host) (device)
#define FUSED fma

#define STORE(fact, expression)                                                                                        \
    slot += CASES;                                                                                                     \
    *(global real *)slot = (expression);

#define SKIP(fact, expression) slot += CASES;

#define CHECK(type, number, rows_before, statements)                                                                   \
    {                                                                                                                  \
        typedef type real;                                                                                             \
        global uint2 *slot = slots + number * ROWS * CASES + get_global_id(0);                                         \
        real a = *(global real *)slot, b = *(global real *)(slot + CASES), c = *(global real *)(slot + 2 * CASES);     \
        __attribute__((unused)) int rounds = ROUNDS + get_work_dim() / 4;                                              \
        slot += (OPERANDS - 1 + (rows_before)) * CASES;                                                                \
        statements                                                                                                     \
    }

#define through_half(x, slot) (vstore_half(x, 0, (global half *)slot), vload_half(0, (global half *)slot))
#define through_half4(mode, x)                                                                                         \
    (vstore_half4##mode((float4)(x), 0, (global half *)slot), vload_half4(0, (global half *)slot).w)

#if WITH_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
#if WITH_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif

kernel void check(global uint2 *slots)
{
    CHECK(float, CHECKED_FLOAT, 0, FLOAT_TRIALS(STORE, SKIP))
#if WITH_DOUBLE
    CHECK(double, CHECKED_DOUBLE, 0, DOUBLE_TRIALS(STORE, SKIP))
#endif
#if WITH_HALF
    CHECK(half, CHECKED_HALF, 0, HALF_TRIALS(STORE, SKIP))
#endif
}

// For work-groups that are too small for any vector.
kernel void check_leftovers(global uint2 *slots)
{
    CHECK(float, CHECKED_FLOAT, 0, FLOAT_SHADER_TRIALS(SKIP, STORE))
#if WITH_DOUBLE
    CHECK(double, CHECKED_DOUBLE, 0, FLOAT_SHADER_TRIALS(SKIP, STORE))
#endif
}

// Launched only on a device that has passed the other trials, since Clover 22.3 ends the process at this kernel
// (test_the_user_sees_what_was_chosen_and_why).
kernel void check_half_vectors(global uint2 *slots)
{
    CHECK(float, CHECKED_FLOAT, 0 FLOAT_TRIALS(ONE, ONE), HALF_VECTOR_TRIALS(STORE))
}

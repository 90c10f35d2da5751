// The device's side of the check, for Vulkan. The build compiles it as it does kernel.cl, and
// tools/internal/as_shader.c makes a shader of each stage of that, with these three functions.
#include "trials.h"

#pragma OPENCL FP_CONTRACT OFF

uint shader_item(void);
uint load_word(uint index);
void store_word(uint index, uint word);

#define R(x) ((real)(x))
#define EITHER(device, host) (device)
#define FUSED fma

#define LOAD_half(at) as_half((ushort)load_word(at))
#define LOAD_float(at) as_float(load_word(at))
#define LOAD_double(at) as_double((ulong)load_word((at) + 1) << 32 | load_word(at))
#define STORE_half(fact, x) store_word(at += ROW, as_ushort(x));
#define STORE_float(fact, x) store_word(at += ROW, as_uint(x));
#define STORE_double(fact, x) store_long(at += ROW, as_ulong(x));

// In words.
enum { ROW = 2 * CASES };

#if WITH_DOUBLE
static void store_long(uint at, ulong x)
{
    store_word(at, (uint)x);
    store_word(at + 1, (uint)(x >> 32));
}
#endif

#define CHECK(type, number, trials)                                                                                    \
    {                                                                                                                  \
        typedef type real;                                                                                             \
        uint at = number * ROWS * ROW + 2 * shader_item();                                                             \
        real a = LOAD_##type(at), b = LOAD_##type(at + ROW), c = LOAD_##type(at + 2 * ROW);                            \
        __attribute__((unused)) int rounds = ROUNDS + shader_item() / CASES;                                           \
        at += (OPERANDS - 1) * ROW;                                                                                    \
        trials(STORE_##type, STORE_##type)                                                                             \
    }

void shader_main(void)
{
    CHECK(float, CHECKED_FLOAT, FLOAT_SHADER_TRIALS)
#if WITH_DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
    CHECK(double, CHECKED_DOUBLE, DOUBLE_SHADER_TRIALS)
#endif
#if WITH_HALF
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
    CHECK(half, CHECKED_HALF, HALF_TRIALS)
#endif
}

// Written by `ninja coefficients` from log.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define SQRT_HALF (0x1.6a09e667f3bcdp-1)
#define LOG2_E ((pair){0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56})
#define LOG10_E ((pair){0x1.bcb7b1526e50ep-2, 0x1.95355baaafad3p-57})
#define LOG10_2_HI (0x1.34413509f8p-2)
#define LOG10_2_LO (-0x1.80433b83b532ap-44)
// relative error below 2^-59
static constant real LOG_TAIL[] = {
    0x1.5555555555592p-1,
    0x1.999999997ff2bp-2,
    0x1.24924941e082ap-2,
    0x1.c71c52148103dp-3,
    0x1.74663d045e55p-3,
    0x1.39a1e2da1a237p-3,
    0x1.2f041b9804a66p-3,
};
#define TWO_THIRDS ((pair){0x1.5555555555555p-1, 0x1.5555555555555p-55})
// relative error below 2^-66
static constant real PRECISE_LOG_TAIL[] = {
    0x1.9999999999b3p-2,
    0x1.2492492457d62p-2,
    0x1.c71c722d673p-3,
    0x1.745ce9e27fce6p-3,
    0x1.3b1eec5023488p-3,
    0x1.0f7fe08912b6dp-3,
    0x1.0e431a3cc3201p-3,
};
#elif CLC_HALF
#define SQRT_HALF (0x1.6a09e6p-1f)
#define LOG2_E ((pair){0x1.715476p0f, 0x1.4ae0cp-26f})
#define LOG10_E ((pair){0x1.bcb7b2p-2f, -0x1.5b235ep-27f})
#define LOG10_2_HI (0x1.344p-2f)
#define LOG10_2_LO (0x1.3509f8p-18f)
// weighted error below 2^-28
static constant real LOG_TAIL[] = {
    0x1.555556p-2f,
    -0x1.ffffd6p-3f,
    0x1.9999b8p-3f,
    -0x1.5562f6p-3f,
    0x1.2499fp-3f,
    -0x1.fd0c28p-4f,
    0x1.c30638p-4f,
    -0x1.b96754p-4f,
    0x1.b7d2dp-4f,
    -0x1.fa0d0ap-5f,
};
#define TWO_THIRDS ((pair){0x1.555556p-1f, -0x1.555556p-26f})
// relative error below 2^-36
static constant real PRECISE_LOG_TAIL[] = {
    0x1.999ap-2f,
    0x1.24528p-2f,
    0x1.dfa11ep-3f,
};
#else
#define SQRT_HALF (0x1.6a09e6p-1f)
#define LOG2_E ((pair){0x1.715476p0f, 0x1.4ae0cp-26f})
#define LOG10_E ((pair){0x1.bcb7b2p-2f, -0x1.5b235ep-27f})
#define LOG10_2_HI (0x1.344p-2f)
#define LOG10_2_LO (0x1.3509f8p-18f)
// weighted error below 2^-27
static constant real LOG_TAIL[] = {
    0x1.55554ap-2f,
    -0x1.0001fep-2f,
    0x1.99a59p-3f,
    -0x1.548072p-3f,
    0x1.227146p-3f,
    -0x1.0c9d62p-3f,
    0x1.07ace4p-3f,
    -0x1.42ee9cp-4f,
};
#define TWO_THIRDS ((pair){0x1.555556p-1f, -0x1.555556p-26f})
// relative error below 2^-36
static constant real PRECISE_LOG_TAIL[] = {
    0x1.999ap-2f,
    0x1.24528p-2f,
    0x1.dfa11ep-3f,
};
#endif

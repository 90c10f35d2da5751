// Written by `ninja coefficients` from gamma.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define STIRLING_START ((pair){0x1.acfe390c97d69p-2, 0x1.3494bc9001442p-56})
#define REFLECTED_START ((pair){-0x1.739aec96a84c5p-1, -0x1.c4656c6e34a01p-55})
#define ONE_TWELFTH ((pair){0x1.5555555555555p-4, 0x1.5555555555555p-58})
// absolute error below 2^-61
static constant real STIRLING_TAIL[] = {
    -0x1.6c16c16c11b7bp-9,
    0x1.a01a0176d66afp-11,
    -0x1.38136192c556fp-11,
    0x1.b94550d93889bp-11,
    -0x1.f53067b91233ep-10,
    0x1.95f13b3b8e161p-8,
    -0x1.8a4b1da3f1617p-6,
    0x1.57c496e656363p-4,
    -0x1.5586c102d626p-3,
};
#define NEAR_ONE_SLOPE ((pair){-0x1.2788cfc6fb619p-1, 0x1.6cb90701fbcp-58})
// weighted error below 2^-57
static constant real NEAR_ONE[] = {
    0x1.a51a6625307d3p-1,
    -0x1.9a4d55beab2d7p-2,
    0x1.151322ac7d77ap-2,
    -0x1.a8b9c17aa5a09p-3,
    0x1.5b40cb10732fp-3,
    -0x1.2703a1de02d8ep-3,
    0x1.010b361552c26p-3,
    -0x1.c8066e1047ca5p-4,
    0x1.9a02bf2bac0acp-4,
    -0x1.748d84e3a2bfdp-4,
    0x1.551ab1f79c2f6p-4,
    -0x1.3ab7f52244507p-4,
    0x1.330440ea59926p-4,
    -0x1.20ab452a448acp-4,
};
#define NEAR_TWO_SLOPE ((pair){0x1.b0ee6072093cep-2, 0x1.6cb90701fbep-58})
// weighted error below 2^-57
static constant real NEAR_TWO[] = {
    0x1.4a34cc4a60fa6p-2,
    -0x1.13e001a557607p-4,
    0x1.51322ac7d8483p-6,
    -0x1.e404fc218f5f1p-8,
    0x1.7add6eadb6dbdp-9,
    -0x1.38ac5c2bf9241p-10,
    0x1.0b36af85a474cp-11,
    -0x1.d3fd4c748c0b5p-13,
    0x1.a127b444334d4p-14,
    -0x1.78de60efd9729p-15,
    0x1.5808f0b2417f3p-16,
    -0x1.3cb66f61d9085p-17,
    0x1.291fbbe5cb1e8p-18,
    -0x1.158122308dfc4p-19,
};
#else
#define STIRLING_START ((pair){0x1.acfe3ap-2f, -0x1.e6d052p-27f})
#define REFLECTED_START ((pair){-0x1.739aecp-1f, -0x1.2d5098p-26f})
#define ONE_TWELFTH ((pair){0x1.555556p-4f, -0x1.555556p-29f})
// absolute error below 2^-36
static constant real STIRLING_TAIL[] = {
    -0x1.6c1574p-9f,
    0x1.9e578p-11f,
    -0x1.08f1bep-11f,
};
#define NEAR_ONE_SLOPE ((pair){-0x1.2788dp-1f, 0x1.c824f4p-28f})
// weighted error below 2^-29
static constant real NEAR_ONE[] = {
    0x1.a51a66p-1f,
    -0x1.9a4d58p-2f,
    0x1.15132ep-2f,
    -0x1.a8ad02p-3f,
    0x1.5b2b62p-3f,
    -0x1.2d5a7p-3f,
    0x1.0866c8p-3f,
};
#define NEAR_TWO_SLOPE ((pair){0x1.b0ee6p-2f, 0x1.c824f4p-28f})
// weighted error below 2^-29
static constant real NEAR_TWO[] = {
    0x1.4a34ccp-2f,
    -0x1.13e002p-4f,
    0x1.51322ap-6f,
    -0x1.e4042ep-8f,
    0x1.7adc1ap-9f,
    -0x1.3a478ap-10f,
    0x1.0d0e82p-11f,
};
#endif

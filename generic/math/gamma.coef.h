// Written by `ninja coefficients` from gamma.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define STIRLING_START ((pair){0x1.acfe390c97d69p-2, 0x1.3494bc9001442p-56})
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
#define NEAR_ONE_SLOPE ((pair){-0x1.2788cfc6fb619p-1, 0x1.6cb907019b409p-58})
// relative error below 2^-60
static constant real NEAR_ONE[] = {
    0x1.a51a6625307d3p-1,
    -0x1.9a4d55beab2d5p-2,
    0x1.151322ac7d87ap-2,
    -0x1.a8b9c17aa716bp-3,
    0x1.5b40cb10528d2p-3,
    -0x1.2703a1db9ecbap-3,
    0x1.010b3622623c5p-3,
    -0x1.c80671a9b3363p-4,
    0x1.9a02bc2d99e42p-4,
    -0x1.748c268686d2p-4,
    0x1.551a33f259079p-4,
    -0x1.3af96a45ce254p-4,
    0x1.331dacfd87cbp-4,
    -0x1.1be490cd558dbp-4,
};
#define NEAR_TWO_SLOPE ((pair){0x1.b0ee6072093cep-2, 0x1.6cb90701fbdb4p-58})
// relative error below 2^-61
static constant real NEAR_TWO[] = {
    0x1.4a34cc4a60fa6p-2,
    -0x1.13e001a557608p-4,
    0x1.51322ac7d9968p-6,
    -0x1.e404fc2188458p-8,
    0x1.7add6e9cfc2b4p-9,
    -0x1.38ac5c59995f5p-10,
    0x1.0b36e0fb54d08p-11,
    -0x1.d3fc3d75480adp-13,
    0x1.a0938b0c80da3p-14,
    -0x1.7a7608dbe7bap-15,
    0x1.c554c2105325ep-16,
    -0x1.dab345b2b9d6ep-22,
    -0x1.e6392eb276821p-14,
    -0x1.620feb32328c7p-13,
};
#define SINC_FIRST ((pair){-0x1.a51a6625307d3p0, -0x1.1873d8912200cp-55})
#define SINC_SECOND ((pair){0x1.9f9cb402bc46cp-1, 0x1.487acd8cd312cp-55})
// relative error below 2^-69
static constant real SINC_TAIL[] = {
    -0x1.86a8e4720db5ep-3,
    0x1.ac6805cf3412cp-6,
    -0x1.33816aa3b378p-9,
    0x1.3747197bdacc7p-13,
    -0x1.d4242e5214613p-18,
    0x1.0fafc509bdc9dp-22,
    -0x1.e883953385699p-28,
};
#else
#define STIRLING_START ((pair){0x1.acfe3ap-2f, -0x1.e6d052p-27f})
#define ONE_TWELFTH ((pair){0x1.555556p-4f, -0x1.555556p-29f})
// absolute error below 2^-36
static constant real STIRLING_TAIL[] = {
    -0x1.6c1574p-9f,
    0x1.9e578p-11f,
    -0x1.08f1bep-11f,
};
#define NEAR_ONE_SLOPE ((pair){-0x1.2788dp-1f, 0x1.c824f4p-28f})
// relative error below 2^-31
static constant real NEAR_ONE[] = {
    0x1.a51a66p-1f,
    -0x1.9a4d5cp-2f,
    0x1.151398p-2f,
    -0x1.a8a84p-3f,
    0x1.5ad156p-3f,
    -0x1.2e3066p-3f,
    0x1.13e542p-3f,
};
#define NEAR_TWO_SLOPE ((pair){0x1.b0ee6p-2f, 0x1.c824f4p-28f})
// relative error below 2^-32
static constant real NEAR_TWO[] = {
    0x1.4a34ccp-2f,
    -0x1.13ep-4f,
    0x1.51393ap-6f,
    -0x1.e41746p-8f,
    0x1.627b8cp-9f,
    -0x1.2d8da2p-10f,
    0x1.b80e46p-8f,
};
#define SINC_FIRST ((pair){-0x1.a51a66p0f, -0x1.2983eap-27f})
#define SINC_SECOND ((pair){0x1.9f9cb4p-1f, 0x1.5e2362p-32f})
// relative error below 2^-33
static constant real SINC_TAIL[] = {
    -0x1.86a864p-3f,
    0x1.ac2572p-6f,
    -0x1.286432p-9f,
};
#endif

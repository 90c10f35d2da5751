// Written by `ninja coefficients` from trig.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define TWO_OVER_PI (0x1.45f306dc9c883p-1)
#define HALF_PI ((pair){0x1.921fb54442d18p0, 0x1.1a62633145c07p-54})
#define HALF_PI_REST (-0x1.f1976b7ed8fbcp-110)
static constant bits TWO_OVER_PI_WORDS[] = {
    0u,
    11743562013128004905u,
    18169587780923219392u,
    15808362127397457985u,
    18325537948574664033u,
    13196794004601950944u,
    452944820249399836u,
    18311050168422213438u,
    16754012890938950788u,
    16833452818741296705u,
    4148332274289687028u,
    11278244420634880059u,
    2303758334597371919u,
    17235013589178936607u,
    7869616827067468215u,
    5712322887342352941u,
    8441921394348257659u,
    4397547296490951402u,
    7780917995555872008u,
    6197850593633725355u,
};
// relative error below 2^-62
static constant real SIN_TAIL[] = {
    -0x1.5555555555555p-3,
    0x1.111111111108bp-7,
    -0x1.a01a01a006dbp-13,
    0x1.71de3a401fe54p-19,
    -0x1.ae643d50495efp-26,
    0x1.6114b01f58fa4p-33,
    -0x1.a562bbe111076p-41,
};
// relative error below 2^-63
static constant real COS_TAIL[] = {
    0x1.555555555554bp-5,
    -0x1.6c16c16c1500cp-10,
    0x1.a01a019c8d949p-16,
    -0x1.27e4f7f008783p-22,
    0x1.1ee9da88f4795p-29,
    -0x1.8fa5c165deabcp-37,
};
#else
#define TWO_OVER_PI (0x1.45f306p-1f)
#define HALF_PI ((pair){0x1.921fb6p0f, -0x1.777a5cp-25f})
#define HALF_PI_REST (-0x1.ee59dap-50f)
static constant bits TWO_OVER_PI_WORDS[] = {
    0u,
    2734261102u,
    1313084713u,
    4230436817u,
    4113882560u,
    3680671129u,
    1011060801u,
    4266746795u,
};
// relative error below 2^-32
static constant real SIN_TAIL[] = {
    -0x1.555556p-3f,
    0x1.11116p-7f,
    -0x1.a0435ap-13f,
    0x1.766832p-19f,
};
// relative error below 2^-32
static constant real COS_TAIL[] = {
    0x1.555548p-5f,
    -0x1.6c0afap-10f,
    0x1.9993e6p-16f,
};
#endif

// Written by `ninja coefficients` from trig.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define TWO_OVER_PI (0x1.45f306dc9c883p-1)
#define HALF_PI ((pair){0x1.921fb54442d18p0, 0x1.1a62633145c07p-54})
#define HALF_PI_REST (-0x1.f1976b7ed8fbcp-110)
static constant real HALF_PI_PARTS[] = {
    0x1.922p0,
    -0x1.2aeef4b9ep-18,
    -0x1.cb4p-55,
    0x1.3198a2e037073p-69,
};
static constant bits TWO_OVER_PI_WORDS[] = {
    2670176u,
    15822149367793387989u,
    17617322217844431013u,
    7372129686744175704u,
    16931193675716610331u,
    10272872879544701515u,
    13439432213141620602u,
    14351927930840031373u,
    9028502091223164700u,
    697239766278497397u,
    10259433934478057751u,
    16352427628546227749u,
    18444353074072636356u,
    7122023464170114463u,
    12955152719988117903u,
    15683671329676806638u,
    12824837201452810702u,
    9070976034703867607u,
    17025826880207814860u,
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
#define TAN_POLE (0x1.9f02f6p-2)
// relative error below 2^-58
static constant real TAN_TAIL[] = {
    -0x1.26b682aaaaac6p-4,
    -0x1.cdc9777764c5ep-10,
    -0x1.2462f240828f5p-14,
    -0x1.957340a731a51p-19,
    -0x1.2062a91e0ba4ep-23,
    -0x1.9ba55186ffd39p-28,
    -0x1.34fafbcf60dp-32,
};
#elif CLC_HALF
#define TWO_OVER_PI (0x1.45f306p-1f)
#define HALF_PI ((pair){0x1.921fb6p0f, -0x1.777a5cp-25f})
#define HALF_PI_REST (-0x1.ee59dap-50f)
static constant real HALF_PI_PARTS[] = {
    0x1.922p0f,
    -0x1.2cp-18f,
    0x1.11p-26f,
    0x1.68c234p-39f,
};
static constant bits TWO_OVER_PI_WORDS[] = {
    333772u,
    115121288u,
    177536531u,
    3942268582u,
    2800617179u,
    3307942520u,
    566763775u,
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
#define TAN_POLE (0x1.9fp-2f)
// relative error below 2^-32
static constant real TAN_TAIL[] = {
    -0x1.26aaacp-4f,
    -0x1.ccc824p-10f,
    -0x1.1f488ap-14f,
    -0x1.0a6daep-19f,
};
#else
#define TWO_OVER_PI (0x1.45f306p-1f)
#define HALF_PI ((pair){0x1.921fb6p0f, -0x1.777a5cp-25f})
#define HALF_PI_REST (-0x1.ee59dap-50f)
static constant real HALF_PI_PARTS[] = {
    0x1.922p0f,
    -0x1.2cp-18f,
    0x1.11p-26f,
    0x1.68c234p-39f,
};
static constant bits TWO_OVER_PI_WORDS[] = {
    333772u,
    115121288u,
    177536531u,
    3942268582u,
    2800617179u,
    3307942520u,
    566763775u,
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
#define TAN_POLE (0x1.9fp-2f)
// relative error below 2^-28
static constant real TAN_TAIL[] = {
    -0x1.26aac6p-4f,
    -0x1.cc8a8ep-10f,
    -0x1.2999bp-14f,
};
#endif

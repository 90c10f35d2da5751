// Written by `ninja coefficients` from angle.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define QUARTER_PI_HI (0x1.921fb54442d18p-1)
#define QUARTER_PI_LO (0x1.1a62633145c07p-55)
#define INV_PI ((pair){0x1.45f306dc9c883p-2, -0x1.6b01ec5417056p-56})
// relative error below 2^-59
static constant real ASIN_TAIL[] = {
    0x1.5555555555577p-3,
    0x1.333333332e133p-4,
    0x1.6db6db721247bp-5,
    0x1.f1c71a95002fbp-6,
    0x1.6e8bdedebf9dfp-6,
    0x1.1c49f077d5bcdp-6,
    0x1.ca1f8af1f0865p-7,
    0x1.75859dad07b96p-7,
    0x1.613c1e6ec65afp-7,
    0x1.e5fbe88f61998p-9,
    0x1.639a894d96839p-6,
    -0x1.57fad0ddbc585p-6,
    0x1.0b45e9f6d8036p-5,
};
// relative error below 2^-57
static constant real ATAN_TAIL[] = {
    -0x1.5555555555516p-2,
    0x1.9999999991119p-3,
    -0x1.249249215c8e8p-3,
    0x1.c71c70905d7a6p-4,
    -0x1.745cf4bc09e8dp-4,
    0x1.3b113cc25143p-4,
    -0x1.10f3146ed9e3ep-4,
    0x1.dfe8e1e403ddep-5,
    -0x1.a395b7e539c1ap-5,
    0x1.56ee12fba57e3p-5,
    -0x1.c1669bcf9cceap-6,
    0x1.4b602a2861052p-7,
};
#elif CLC_HALF
#define QUARTER_PI_HI (0x1.921fb8p-1f)
#define QUARTER_PI_LO (-0x1.5dde98p-24f)
#define INV_PI ((pair){0x1.45f306p-2f, 0x1.b9391p-27f})
// relative error below 2^-31
static constant real ASIN_TAIL[] = {
    0x1.55554cp-3f,
    0x1.33389ep-4f,
    0x1.6caab6p-5f,
    0x1.04af34p-5f,
    0x1.d7924cp-7f,
    0x1.33d432p-5f,
};
// relative error below 2^-33
static constant real ATAN_TAIL[] = {
    -0x1.555556p-2f,
    0x1.9999d4p-3f,
    -0x1.24945ep-3f,
    0x1.c6e4b8p-4f,
    -0x1.6f487cp-4f,
    0x1.14fe1ep-4f,
    -0x1.10addep-5f,
};
#else
#define QUARTER_PI_HI (0x1.921fb8p-1f)
#define QUARTER_PI_LO (-0x1.5dde98p-24f)
#define INV_PI ((pair){0x1.45f306p-2f, 0x1.b9391p-27f})
// relative error below 2^-27
static constant real ASIN_TAIL[] = {
    0x1.5555c8p-3f,
    0x1.330206p-4f,
    0x1.747b72p-5f,
    0x1.8c415ap-6f,
    0x1.5959aap-5f,
};
// relative error below 2^-27
static constant real ATAN_TAIL[] = {
    -0x1.555512p-2f,
    0x1.997b1ap-3f,
    -0x1.224b5p-3f,
    0x1.a01002p-4f,
    -0x1.a42accp-5f,
};
#endif

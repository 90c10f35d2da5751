// Written by `ninja coefficients` from half_turns.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-57
static constant real SINPI_TAIL[] = {
    0x1.21fb54442d184p-3,
    -0x1.4abbce625be4p2,
    0x1.466bc67758656p1,
    -0x1.32d2cce2cbd63p-1,
    0x1.50782fc243d95p-4,
    -0x1.e3005d2f64f1bp-8,
    0x1.e3ecd665f7993p-12,
};
// relative error below 2^-63
static constant real COSPI_TAIL[] = {
    -0x1.de9e64df22ef2p-1,
    0x1.03c1f081b5aa3p2,
    -0x1.55d3c7e3c83cfp0,
    0x1.e1f5068239eaep-3,
    -0x1.a6d1ebb349f4fp-6,
    0x1.f9cbb77d752p-10,
    -0x1.b23edd055c95p-14,
};
// relative error below 2^-56
static constant real TANPI_TAIL[] = {
    0x1.21fb54442d185p-3,
    -0x1.1d8f9b879bb88p1,
    -0x1.1401fac026246p-1,
    -0x1.af330b81311dbp-3,
    -0x1.70d9f3fe15a25p-4,
    -0x1.43c8eafd0483cp-5,
    -0x1.1cf4a72219ebcp-6,
    -0x1.1c74396698604p-7,
};
#elif CLC_HALF
// relative error below 2^-30
static constant real SINPI_TAIL[] = {
    0x1.21fb54p-3f,
    -0x1.4abbccp2f,
    0x1.466a92p1f,
    -0x1.3262ccp-1f,
    0x1.340adap-4f,
};
// relative error below 2^-33
static constant real COSPI_TAIL[] = {
    -0x1.de9e64p-1f,
    0x1.03c1e4p2f,
    -0x1.55cc0cp0f,
    0x1.ddf424p-3f,
    -0x1.ce05f4p-7f,
};
// relative error below 2^-27
static constant real TANPI_TAIL[] = {
    0x1.21fb56p-3f,
    -0x1.1d8fcep1f,
    -0x1.13c47p-1f,
    -0x1.c74bd8p-3f,
};
#else
// relative error below 2^-27
static constant real SINPI_TAIL[] = {
    0x1.21fb52p-3f,
    -0x1.4abbb6p2f,
    0x1.465de2p1f,
    -0x1.2d7b22p-1f,
};
// relative error below 2^-33
static constant real COSPI_TAIL[] = {
    -0x1.de9e64p-1f,
    0x1.03c1dep2f,
    -0x1.55c5cap0f,
    0x1.d9c5f2p-3f,
};
// relative error below 2^-27
static constant real TANPI_TAIL[] = {
    0x1.21fb56p-3f,
    -0x1.1d8fcep1f,
    -0x1.13c47p-1f,
    -0x1.c74bd8p-3f,
};
#endif

// Written by `ninja coefficients` from log.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#define LOG_RANGE_START (0x1.58p-1f)
// relative error below 2^-27
static constant real LOG_BEND[] = {
    -0x1p-1f,
    0x1.5555p-2f,
    -0x1.fffff2p-3f,
    0x1.99d266p-3f,
    -0x1.556942p-3f,
    0x1.1ebad6p-3f,
    -0x1.f97a52p-4f,
    0x1.1ecee2p-3f,
    -0x1.f12832p-4f,
};
// relative error below 2^-27
static constant real LOG2_BEND[] = {
    -0x1.715476p-1f,
    0x1.ec7024p-2f,
    -0x1.7154a4p-2f,
    0x1.279f78p-2f,
    -0x1.ec8196p-3f,
    0x1.9db24ep-3f,
    -0x1.6d1dfp-3f,
    0x1.9d9ef6p-3f,
    -0x1.64ce3ap-3f,
};
// relative error below 2^-27
static constant real LOG10_BEND[] = {
    -0x1.bcb7bp-3f,
    0x1.287a2ep-3f,
    -0x1.bcb88ap-4f,
    0x1.63f6b2p-4f,
    -0x1.2873bp-4f,
    0x1.f232dcp-5f,
    -0x1.b90d8cp-5f,
    0x1.f1c2fep-5f,
    -0x1.a87acp-5f,
};

// Written by `ninja coefficients` from exp.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define EXP_STEP_HI (0x1.62e42fefa39efp-1)
#define EXP_STEP_LO (0x1.abc9e3b39803fp-56)
#define DECADE_STEP_HI (0x1.34413509f79ffp-2)
#define DECADE_STEP_LO (-0x1.9dc1da994fd21p-59)
// relative error below 2^-57
static constant real EXP2_SLOPE[] = {
    0x1.62e42fefa39efp-1,
    0x1.ebfbdff82c5a6p-3,
    0x1.c6b08d704a12cp-5,
    0x1.3b2ab6fb9fda6p-7,
    0x1.5d87fe789e96ep-10,
    0x1.4309130f6cbddp-13,
    0x1.ffcbfc6686745p-17,
    0x1.62bfc6596b43fp-20,
    0x1.b52522bab981dp-24,
    0x1.e61d43338ef76p-28,
    0x1.e97319ee0b9b4p-32,
};
// relative error below 2^-57
static constant real EXP10_HALF_TAIL[] = {
    0x1.35d8dddaaa8adp-3,
    0x1.53524c73cea78p0,
    0x1.0470591de2c3p0,
    0x1.2bd7609fd4d86p-1,
    0x1.1429ffd1f1ef4p-2,
    0x1.a7ed70a2508fp-4,
    0x1.16e4df6932d45p-5,
    0x1.41165db7c5f7ap-7,
    0x1.4898a59e1c5edp-9,
    0x1.2f7522eaa0c9ep-11,
    0x1.f9b43bcf44773p-14,
};
// relative error below 2^-56
static constant real TANH_REST[] = {
    -0x1.5555555555409p-2,
    0x1.11111110b4c35p-3,
    -0x1.ba1ba0a8d1eecp-5,
    0x1.664e8e5508e76p-6,
    -0x1.222df5749fc59p-7,
    0x1.c0e8108fe870ap-9,
};
#else
#define EXP_STEP_HI (0x1.62e43p-1f)
#define EXP_STEP_LO (-0x1.05c61p-29f)
#define DECADE_STEP_HI (0x1.344136p-2f)
#define DECADE_STEP_LO (-0x1.ec10cp-27f)
// relative error below 2^-28
static constant real EXP2_SLOPE[] = {
    0x1.62e43p-1f,
    0x1.ebfbd8p-3f,
    0x1.c6af76p-5f,
    0x1.3b30ap-7f,
    0x1.5f0b82p-10f,
    0x1.3fa206p-13f,
};
// relative error below 2^-28
static constant real EXP10_HALF_TAIL[] = {
    0x1.35d8e2p-3f,
    0x1.53524ap0f,
    0x1.046f76p0f,
    0x1.2bd9c2p-1f,
    0x1.157daap-2f,
    0x1.a69892p-4f,
};
// relative error below 2^-31
static constant real TANH_REST[] = {
    -0x1.55554ap-2f,
    0x1.1101fp-3f,
    -0x1.ae6252p-5f,
};
#endif

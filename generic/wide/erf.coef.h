// Written by `ninja coefficients` from erf.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// weighted error below 2^-51
static constant real ERF_EXPONENT[] = {
    0x1.20dd750429b6ep0,
    0x1.45f306dc9c7ccp-1,
    0x1.a4f4e2a1a86cap-4,
    -0x1.39668589847ffp-6,
    -0x1.b6b6e5f87f404p-13,
    0x1.bca6e0adbcf59p-10,
    -0x1.3569ab8879199p-11,
    0x1.b435642c0950fp-16,
    0x1.0d233e87441d1p-14,
    -0x1.e7e8b7838c0fbp-16,
    0x1.477384dd40475p-19,
    0x1.0a0d2a13ead59p-18,
    -0x1.74ad9e3ab81a3p-19,
    0x1.241e322fbf995p-20,
    -0x1.4000c4d12cf53p-22,
    0x1.ff01f51d3d7e2p-25,
    -0x1.263dcd2a79cf8p-27,
    0x1.d163fc02aaf52p-31,
    -0x1.c56eb2552887fp-35,
    0x1.9a9f9a167dd08p-40,
};
// weighted error below 2^-51
static constant real ERFC_FACTOR[] = {
    0x1.fffffffffffffp-1,
    -0x1.97103f5da8b76p-1,
    0x1.6f788f11531bdp-2,
    -0x1.76232a54025cp-4,
    0x1.21b6ae4911a97p-7,
    0x1.766ffbeaf8bd7p-10,
    -0x1.5addab97fa90cp-12,
    -0x1.661a8e64af12dp-15,
    0x1.43d1eff40c3e4p-17,
    0x1.27c6a454ffedfp-19,
    -0x1.4d46de79683fbp-22,
    0x1.892b1db6ea958p-25,
    -0x1.02624ae0c46a7p-23,
    0x1.3528ceaada88bp-24,
    -0x1.0790b0a78a8afp-25,
    0x1.69e4aa6b7ba4fp-27,
    -0x1.55fe3f4ef1248p-29,
    0x1.86742f3be70d2p-32,
    -0x1.d2dc4a280d48cp-36,
    0x1.9d10f8a1bbebfp-41,
};
#else
#endif

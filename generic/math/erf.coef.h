// Written by `ninja coefficients` from erf.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
// relative error below 2^-56
static constant real ERF_NEAR[] = {
    0x1.06eba8214db69p-3,
    -0x1.812746b0379ffp-2,
    0x1.ce2f21a0436ddp-4,
    -0x1.b82ce312a5d36p-6,
    0x1.565bcd0f21bfcp-8,
    -0x1.c02db33e4d84dp-11,
    0x1.f9a2ec9c1a728p-14,
    -0x1.f4ca383505ac1p-17,
    0x1.b93f8bd53d358p-20,
    -0x1.57816b4c4850bp-23,
    0x1.90a08d89c342p-27,
};
#define ERF_ARG_MAX (0x1.8p2)
#define ERF_FAR_START (-0x1.caa8a3c6dfffdp0)
#define ERF_FAR_START_REST (0x1.1e64d33042a45p-54)
// weighted error below 2^-56
static constant real ERF_FAR[] = {
    -0x1.9b0a775784f1cp1,
    -0x1.2a5d1ef829237p0,
    -0x1.3899cd79cc611p-4,
    0x1.2c530767351b7p-6,
    -0x1.ad55a55eeafd9p-9,
    0x1.882ad2ec3e3d1p-13,
    0x1.405ed5e383f09p-13,
    -0x1.487bfee7f0c4dp-14,
    0x1.5a3306bd41a1bp-16,
    -0x1.09e22646ecb83p-19,
    -0x1.279fb6e96b767p-20,
    0x1.8d56c69f3e0fbp-21,
    -0x1.1d4596507eae3p-22,
    0x1.241c3374e9064p-24,
    -0x1.be8b7875278cfp-27,
    0x1.f678aeccfa7bcp-30,
    -0x1.8a8de85432dp-33,
    0x1.823c7d2a39682p-37,
    -0x1.6250bd2d23d19p-42,
};
#define ERFC_ARG_MAX (0x1.b8p4)
#define ERFC_CENTRE (0x1p2)
#define ERFC_FLAT_START ((pair){0x1.3ba5916e9fd7fp-1, -0x1.aa9c41568d6b2p-56})
// relative error below 2^-58
static constant real ERFC_FLAT[] = {
    -0x1.1df1ad154a28ep-4,
    0x1.f7f5df66fd626p-8,
    0x1.16ecefcfa533fp-5,
    -0x1.9ddb23c3e8001p-5,
    0x1.7fee004e1348ep-5,
    -0x1.0fb06dfe682fep-5,
    0x1.3079edf6593d1p-6,
    -0x1.0962387e0ef9dp-7,
    0x1.49c672964b72fp-9,
    -0x1.8d4aa1346a672p-12,
    -0x1.a1df35181ea34p-14,
    0x1.3be0d3509114bp-14,
    -0x1.9956cc596f602p-17,
    -0x1.78a365e3cdd4ep-18,
    0x1.7f07fef3a3dcp-19,
    0x1.419ad3a8437f4p-23,
    -0x1.b8deadfd26d07p-22,
    0x1.1ff7f9231d0d4p-25,
    0x1.c17e788015195p-25,
    -0x1.a434e282ca7c1p-28,
    -0x1.5cc25d39bce42p-28,
};
#elif CLC_HALF
// relative error below 2^-30
static constant real ERF_NEAR[] = {
    0x1.06eba8p-3f,
    -0x1.812744p-2f,
    0x1.ce2e8ap-4f,
    -0x1.b81ceap-6f,
    0x1.55730ep-8f,
    -0x1.b1653p-11f,
    0x1.7933b6p-14f,
};
#define ERF_ARG_MAX (0x1p2f)
#define ERF_FAR_START (-0x1.caa8a4p0f)
#define ERF_FAR_START_REST (0x1.c90002p-27f)
// weighted error below 2^-28
static constant real ERF_FAR[] = {
    -0x1.9b0a78p1f,
    -0x1.2a5d1ap0f,
    -0x1.389de2p-4f,
    0x1.2ca79ep-6f,
    -0x1.b4b0c2p-9f,
    0x1.23ab6ap-12f,
    0x1.086a32p-14f,
    -0x1.a1675ap-16f,
    0x1.6e294p-19f,
};
#define ERFC_ARG_MAX (0x1.44p3f)
#define ERFC_CENTRE (0x1p1f)
#define ERFC_FLAT_START ((pair){0x1.46e80ep-1f, 0x1.13bcaap-28f})
// relative error below 2^-32
static constant real ERFC_FLAT[] = {
    -0x1.7bf5ecp-5f,
    -0x1.5407cp-4f,
    0x1.4ffa18p-4f,
    -0x1.bc2b18p-6f,
    -0x1.073a66p-8f,
    0x1.1dc1c4p-8f,
    0x1.4b5436p-11f,
    -0x1.7bcfa8p-11f,
    -0x1.bf2cccp-13f,
    0x1.95ef7cp-14f,
    0x1.a7815cp-15f,
};
#else
// relative error below 2^-29
static constant real ERF_NEAR[] = {
    0x1.06eba8p-3f,
    -0x1.81273ap-2f,
    0x1.ce2adep-4f,
    -0x1.b7a9aap-6f,
    0x1.4f32bep-8f,
    -0x1.61f9a8p-11f,
};
#define ERF_ARG_MAX (0x1p2f)
#define ERF_FAR_START (-0x1.caa8a4p0f)
#define ERF_FAR_START_REST (0x1.c90002p-27f)
// weighted error below 2^-29
static constant real ERF_FAR[] = {
    -0x1.9b0a78p1f,
    -0x1.2a5cfp0f,
    -0x1.38b3c2p-4f,
    0x1.2deeep-6f,
    -0x1.c843cep-9f,
    0x1.c692dp-12f,
    -0x1.9dbb6ap-16f,
};
#define ERFC_ARG_MAX (0x1.44p3f)
#define ERFC_CENTRE (0x1p1f)
#define ERFC_FLAT_START ((pair){0x1.46e80ep-1f, 0x1.13bcaap-28f})
// relative error below 2^-30
static constant real ERFC_FLAT[] = {
    -0x1.7bf5eap-5f,
    -0x1.5407bap-4f,
    0x1.4ff9dep-4f,
    -0x1.bc2d9ap-6f,
    -0x1.0703e6p-8f,
    0x1.1e161cp-8f,
    0x1.4104acp-11f,
    -0x1.848c92p-11f,
    -0x1.51ddc4p-13f,
    0x1.e5a53p-14f,
};
#endif

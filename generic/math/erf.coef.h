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
    -0x1.3899cd79cc612p-4,
    0x1.2c53076735262p-6,
    -0x1.ad55a55eee96cp-9,
    0x1.882ad2ed86b62p-13,
    0x1.405ed5def4681p-13,
    -0x1.487bfed215631p-14,
    0x1.5a33062954adfp-16,
    -0x1.09e22097c26fdp-19,
    -0x1.279fc140301cfp-20,
    0x1.8d56d4a7b407dp-21,
    -0x1.1d45a48bdb235p-22,
    0x1.241c48e1be9f8p-24,
    -0x1.be8ba78bf7e8fp-27,
    0x1.f678f80939706p-30,
    -0x1.8a8e3484875efp-33,
    0x1.823cdc17abf5fp-37,
    -0x1.625128113e80bp-42,
};
#define ERFC_ARG_MAX (0x1.b8p4)
#define ERFC_CENTRE (0x1p2)
#define ERFC_FLAT_START ((pair){0x1.4d2ec42da8b94p-1, 0x1.da4fcfaf52a29p-58})
// weighted error below 2^-56
static constant real ERFC_FLAT[] = {
    -0x1.139d67c45f2d4p-3,
    0x1.feeed64c70346p-5,
    -0x1.cbcbb937c8caap-8,
    -0x1.7d661b5178bap-6,
    0x1.fd5ea9576df02p-6,
    -0x1.9f2d6b7a6f7b4p-6,
    0x1.f7bc26e7f312ep-7,
    -0x1.d03e76212d083p-8,
    0x1.2f96e2c7e86f2p-9,
    -0x1.92ff07585ca3ep-12,
    -0x1.4f0d4a0e741d9p-14,
    0x1.2439e882b6599p-14,
    -0x1.a94ee1d44daa2p-17,
    -0x1.473a0e99e3ad8p-18,
    0x1.715a707734247p-19,
    0x1.516f5f81d2c3dp-24,
    -0x1.9f7ff1343ddcbp-22,
    0x1.56e57b3bb5d2p-25,
    0x1.a410ff5d9c468p-25,
    -0x1.c7df13078f08bp-28,
    -0x1.49218fb773924p-28,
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
    0x1.2ca7ap-6f,
    -0x1.b4b0d8p-9f,
    0x1.23ac5p-12f,
    0x1.0867b8p-14f,
    -0x1.a163f8p-16f,
    0x1.6e25ap-19f,
};
#define ERFC_ARG_MAX (0x1.44p3f)
#define ERFC_CENTRE (0x1p1f)
#define ERFC_FLAT_START ((pair){0x1.6798dcp-1f, 0x1.64749p-27f})
// weighted error below 2^-28
static constant real ERFC_FLAT[] = {
    -0x1.39b596p-3f,
    -0x1.724ap-6f,
    0x1.fe34acp-5f,
    -0x1.ace12ep-6f,
    -0x1.292ap-9f,
    0x1.0fe804p-8f,
    0x1.9503f4p-12f,
    -0x1.767fc8p-11f,
    -0x1.61678p-13f,
    0x1.ae3736p-14f,
    0x1.622582p-15f,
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
    -0x1.c843d2p-9f,
    0x1.c692e2p-12f,
    -0x1.9dbba8p-16f,
};
#define ERFC_ARG_MAX (0x1.44p3f)
#define ERFC_CENTRE (0x1p1f)
#define ERFC_FLAT_START ((pair){0x1.6798dcp-1f, 0x1.64749p-27f})
// weighted error below 2^-27
static constant real ERFC_FLAT[] = {
    -0x1.39b596p-3f,
    -0x1.7249f8p-6f,
    0x1.fe346ep-5f,
    -0x1.ace27p-6f,
    -0x1.28e1f4p-9f,
    0x1.101aeap-8f,
    0x1.85b32cp-12f,
    -0x1.7c6d42p-11f,
    -0x1.0a3a9ep-13f,
    0x1.e8d338p-14f,
};
#endif

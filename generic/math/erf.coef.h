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
#define ERFC_FLAT_START ((pair){0x1.3ba5916e9fd7fp-1, -0x1.aa9c415679e6fp-56})
// weighted error below 2^-57
static constant real ERFC_FLAT[] = {
    -0x1.1df1ad154a28ep-4,
    0x1.f7f5df66fd727p-8,
    0x1.16ecefcfa5384p-5,
    -0x1.9ddb23c3e8829p-5,
    0x1.7fee004e12a32p-5,
    -0x1.0fb06dfe5c92bp-5,
    0x1.3079edf6704afp-6,
    -0x1.096238801bdb7p-7,
    0x1.49c6728f27fddp-9,
    -0x1.8d4a9f8d5c247p-12,
    -0x1.a1df2fbb021p-14,
    0x1.3be0b964b041cp-14,
    -0x1.99576ef711a69p-17,
    -0x1.789f765a80f7dp-18,
    0x1.7f0e18839201ap-19,
    0x1.40e19f8eeefeap-23,
    -0x1.b9269a8646336p-22,
    0x1.22544b695ce95p-25,
    0x1.c359275990848p-25,
    -0x1.aac466bc34bbfp-28,
    -0x1.620008b84cc2p-28,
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
#define ERFC_FLAT_START ((pair){0x1.46e80ep-1f, 0x1.13bcaap-28f})
// weighted error below 2^-27
static constant real ERFC_FLAT[] = {
    -0x1.7bf5ecp-5f,
    -0x1.5407bep-4f,
    0x1.4ffa1ap-4f,
    -0x1.bc2b76p-6f,
    -0x1.073ae2p-8f,
    0x1.1dcc82p-8f,
    0x1.4b4d42p-11f,
    -0x1.7cd01ap-11f,
    -0x1.bda782p-13f,
    0x1.9e64bcp-14f,
    0x1.9d3216p-15f,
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
#define ERFC_FLAT_START ((pair){0x1.46e80ep-1f, 0x1.13bcaap-28f})
// weighted error below 2^-29
static constant real ERFC_FLAT[] = {
    -0x1.7bf5ecp-5f,
    -0x1.5407bcp-4f,
    0x1.4ff9f6p-4f,
    -0x1.bc2cfcp-6f,
    -0x1.071114p-8f,
    0x1.1e09d4p-8f,
    0x1.4266bap-11f,
    -0x1.83eccp-11f,
    -0x1.5824c4p-13f,
    0x1.e480b6p-14f,
};
#endif

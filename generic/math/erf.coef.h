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
#define ERFC_START (-0x1.4p-1)
#define ERFC_SLOPE (0x1.5p1)
// weighted error below 2^-58
static constant real ERFC_BEND[] = {
    -0x1.444d3e6cd33adp-7,
    0x1.0c962a370ae0fp-4,
    0x1.83d61c52414f5p-1,
    -0x1.802b39089adebp1,
    -0x1.43821ef9e30fp1,
    0x1.212cf33f3000ep3,
    0x1.cd18086fc37bp2,
    -0x1.337868041ebcbp5,
    -0x1.32b3b22df049p3,
    0x1.6133a614c4586p7,
    -0x1.8926f62383e46p6,
    -0x1.6d8a6d7136b76p9,
    0x1.2b78107aadbfbp10,
    0x1.0a4e1ebf4aa22p11,
    -0x1.fa4b11b92f1a5p12,
    0x1.308526203a763p7,
    0x1.1e368817dea07p15,
    -0x1.8fed85f451ae8p15,
    -0x1.45bb197c32654p16,
    0x1.682d8e88fa617p18,
    -0x1.cbbaa546c1397p17,
    -0x1.9a6116be3ed88p20,
    0x1.29cf97f0029d4p21,
    0x1.7148691334652p22,
    -0x1.405cfedcfaecep19,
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
#define ERFC_START (-0x1.4p-1f)
#define ERFC_SLOPE (0x1.5p1f)
// weighted error below 2^-30
static constant real ERFC_BEND[] = {
    -0x1.444d3ep-7f,
    0x1.0c962ap-4f,
    0x1.83d622p-1f,
    -0x1.802b36p1f,
    -0x1.438524p1f,
    0x1.212bd4p3f,
    0x1.ce31fp2f,
    -0x1.333c06p5f,
    -0x1.624eep3f,
    0x1.5b6e04p7f,
    -0x1.1c30dep5f,
    -0x1.2d419ep9f,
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
#define ERFC_START (-0x1.4p-1f)
#define ERFC_SLOPE (0x1.5p1f)
// weighted error below 2^-29
static constant real ERFC_BEND[] = {
    -0x1.444d4p-7f,
    0x1.0c961cp-4f,
    0x1.83d65p-1f,
    -0x1.8029d8p1f,
    -0x1.4395ep1f,
    0x1.20dcc2p3f,
    0x1.d2628p2f,
    -0x1.2bdd66p5f,
    -0x1.cebf0cp3f,
    0x1.0dabb8p7f,
    0x1.966608p4f,
};
#endif

// Written by `python3 -m utils.suite.misses`: the floats whose wide result rounds the wrong way, fused or unfused, each
// with its nearest result by MPFR. An odd or even function lists only the positive ones.
#pragma once

// clang-format off
#define MISSES_acos(X) \
    X(0x1.110b46p-26f, 0x1.921fb6p+0f) \
    X(0x1.04c444p-12f, 0x1.920f6ap+0f)
#define MISSES_acosh(X) \
    X(0x1.b121a6p+75f, 0x1.a9a3f2p+5f) \
    X(0x1.6351d8p+94f, 0x1.08b512p+6f)
#define MISSES_acospi(X)
#define MISSES_asin(X)
#define MISSES_asinh(X) \
    X(0x1.bacb4ap+24f, 0x1.1e0696p+4f) \
    X(0x1.b121a6p+75f, 0x1.a9a3f2p+5f) \
    X(0x1.6351d8p+94f, 0x1.08b512p+6f)
#define MISSES_asinpi(X) \
    X(0x1.53e276p-13f, 0x1.b0c128p-15f)
#define MISSES_atan(X) \
    X(0x1.1ad646p-4f, 0x1.1a6386p-4f)
#define MISSES_atanh(X)
#define MISSES_atanpi(X) \
    X(0x1.d26a62p-1f, 0x1.e1a662p-3f)
#define MISSES_cbrt(X)
#define MISSES_cos(X) \
    X(0x1.3170fp+63f, 0x1.fe2976p-1f) \
    X(0x1.119ae6p+115f, 0x1.f3176ap-1f)
#define MISSES_cosh(X)
#define MISSES_cospi(X)
#define MISSES_erf(X)
#define MISSES_erfc(X) \
    X(-0x1.d93ec4p-17f, 0x1.00010ap+0f)
#define MISSES_exp(X)
#define MISSES_exp10(X)
#define MISSES_exp2(X) \
    X(-0x1.e7526ep-6f, 0x1.f58d62p-1f) \
    X(0x1.853a6ep-9f, 0x1.00870ap+0f)
#define MISSES_expm1(X)
#define MISSES_lgamma(X) \
    X(-0x1.ade594p-30f, 0x1.446ab2p+4f) \
    X(0x1.f8a754p-9f, 0x1.63acc2p+2f) \
    X(0x1.58ace8p+112f, 0x1.9e4f66p+118f)
#define MISSES_log(X) \
    X(0x1.827a74p-7f, -0x1.1c2b1ep+2f) \
    X(0x1.2f1fd6p+3f, 0x1.1fcbcep+1f) \
    X(0x1.bacb4ap+25f, 0x1.1e0696p+4f) \
    X(0x1.b121a6p+76f, 0x1.a9a3f2p+5f) \
    X(0x1.6351d8p+95f, 0x1.08b512p+6f)
#define MISSES_log10(X) \
    X(0x1.fddcf4p-98f, -0x1.d33a46p+4f) \
    X(0x1.1727b8p-91f, -0x1.b5b2aep+4f) \
    X(0x1.5cf1a6p-88f, -0x1.a5b2aep+4f)
#define MISSES_log1p(X) \
    X(-0x1.1d9188p-9f, -0x1.1de14ap-9f) \
    X(-0x1.1fffcap-17f, -0x1.20001ap-17f) \
    X(-0x1.7ffffap-21f, -0x1.800002p-21f) \
    X(0x1.800006p-21f, 0x1.7ffffep-21f) \
    X(0x1.200036p-17f, 0x1.1fffe6p-17f) \
    X(0x1.0f1fd6p+3f, 0x1.1fcbcep+1f) \
    X(0x1.b121a6p+76f, 0x1.a9a3f2p+5f) \
    X(0x1.6351d8p+95f, 0x1.08b512p+6f)
#define MISSES_log2(X)
#define MISSES_rsqrt(X)
#define MISSES_sin(X) \
    X(0x1.33333p+13f, -0x1.63f4bap-2f) \
    X(0x1.95f654p+44f, -0x1.fcf42ep-1f) \
    X(0x1.524856p+80f, -0x1.ff5702p-1f)
#define MISSES_sinh(X) \
    X(0x1.250bfep-11f, 0x1.250bfep-11f)
#define MISSES_sinpi(X)
#define MISSES_tan(X)
#define MISSES_tanh(X)
#define MISSES_tanpi(X)
#define MISSES_tgamma(X) \
    X(0x1.bd0d52p-48f, 0x1.268266p+47f) \
    X(0x1.c0a8eap-48f, 0x1.242422p+47f)

// Written by `ninja coefficients` from exp.sollya.
#pragma once

#include <clc/pair.h>

// clang-format off
#if CLC_DOUBLE
#define INV_LN2 (0x1.71547652b82fep0)
#define LN2 (0x1.62e42fefa39efp-1)
#define LN2_PAIR ((pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56})
#define INV_LN2_PAIR ((pair){0x1.71547652b82fep0, 0x1.777d0ffda0d24p-56})
#define LN10 (0x1.26bb1bbb55516p1)
#define LOG2_10 (0x1.a934f0979a371p1)
#define LN2_HI (0x1.62e42fefa3ap-1)
#define LN2_LO (-0x1.0ca86c3898dp-49)
#define LOG10_2_HI (0x1.34413509f7ap-2)
#define LOG10_2_LO (-0x1.0cee0ed4ca7e9p-54)
// relative error below 2^-55
static constant real EXPM1_TAIL[] = {
    0x1.555555555553fp-3,
    0x1.5555555553b07p-5,
    0x1.111111111880ep-7,
    0x1.6c16c17a013b6p-10,
    0x1.a01a0173afbd2p-13,
    0x1.a019b393aef98p-16,
    0x1.71de92420c362p-19,
    0x1.2897703bbaf24p-22,
    0x1.ae525df7ce8f5p-26,
};
// relative error below 2^-61
static constant real SINH_TAIL[] = {
    0x1.5555555555559p-3,
    0x1.111111110f657p-7,
    0x1.a01a01b001d5ep-13,
    0x1.71ddf815823a7p-19,
    0x1.af5f1e887dca4p-26,
};
// relative error below 2^-58
static constant real COSH_TAIL[] = {
    0x1.000000000000bp-1,
    0x1.5555555550268p-5,
    0x1.6c16c1853cf7cp-10,
    0x1.a01997931e2d4p-16,
    0x1.28af73b82ddfcp-22,
};
#else
#endif

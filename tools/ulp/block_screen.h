// The screen of the exhaustive mode: a function's values on a block of consecutive floats, good to 2^-38, for about a
// nanosecond each.
#ifndef ULP_BLOCK_SCREEN_H
#define ULP_BLOCK_SCREEN_H

#include "ulp/judge.h"

enum { SCREEN_BLOCK = 1 << 13 };

// No value is larger; an infinity in the block means that any result will do.
#define SCREEN_HUGE 0x1p200

#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define VECTORISED
#endif

// Result number `output` of the judge's function, for the floats whose bits begin at `first`, a multiple of the block's
// size. They must be finite and not zero.
void screen_block(struct judge *judge, int output, uint32_t first, double y[SCREEN_BLOCK]);

#endif

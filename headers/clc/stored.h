// The caller's own type by its bits, for the few builtins that half cannot leave to the float code.
#pragma once

#include <clc/bits.h>

#if CLC_HALF
#include <clc/half.h>

typedef half stored;
typedef ushort stored_code;
#define STORED_SIGN_BIT HALF_SIGN_BIT
#define STORED_INFINITY_BITS HALF_INFINITY_BITS
#define STORED_IMPLICIT_BIT HALF_IMPLICIT_BIT
#define stored_bits half_bits
#define from_stored_bits from_half_bits
#else
typedef real stored;
typedef bits stored_code;
#define STORED_SIGN_BIT SIGN_BIT
#define STORED_INFINITY_BITS INFINITY_BITS
#define STORED_IMPLICIT_BIT IMPLICIT_BIT
#define stored_bits to_bits
#define from_stored_bits from_bits
#endif

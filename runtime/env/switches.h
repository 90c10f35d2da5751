// The switches, which combine with each other and with any target. Each gives an option, a key of a profile, a pair of
// flags --NAME and --no-NAME for every tool, and a variable for the layer.
#ifndef CLCSPV_SWITCHES_H
#define CLCSPV_SWITCHES_H

#include "clcspv.h"

// X(option, key, flag, variable)
#define EACH_SWITCH(X)                                                                                                 \
    X(CLCSPV_OPTION_STRICT_ARITHMETIC, "strict_arithmetic", "strict-arithmetic", "CLCSPV_STRICT_ARITHMETIC")           \
    X(CLCSPV_OPTION_CORRECTLY_ROUNDED, "correctly_rounded", "correctly-rounded", "CLCSPV_CORRECTLY_ROUNDED")           \
    X(CLCSPV_OPTION_SOFT_DOUBLE, "soft_double", "soft-double", "CLCSPV_SOFT_DOUBLE")                                   \
    X(CLCSPV_OPTION_FLUSH_SUBNORMALS, "flush_subnormals", "flush-subnormals", "CLCSPV_FLUSH_SUBNORMALS")

#endif

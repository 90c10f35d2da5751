// The string of options that an application gives to clBuildProgram.
#ifndef CLCSPV_BUILD_OPTIONS_H
#define CLCSPV_BUILD_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

#define FLUSH_OPTION "-cl-denorms-are-zero"
#define ROUNDING_OPTION "-cl-fp32-correctly-rounded-divide-sqrt"
#define FAST_OPTION "-cl-fast-relaxed-math"
#define UNSAFE_OPTION "-cl-unsafe-math-optimizations"

// Copies the word at `*text`, without its quotes, and moves `*text` past it. A word that is too long for `room` is cut
// short. Quotes keep spaces in a word, a backslash keeps a quote or a space, and nothing is expanded. Returns false if
// a quote is not closed.
bool take_option_word(const char **text, char *word, size_t room);

#endif

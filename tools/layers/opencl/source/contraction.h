// Keeps a program's pragmas from letting the driver fuse a * b + c. Clang has no switch that outweighs such a pragma,
// so its name is misspelt by one letter, and the driver ignores it as unknown:
//
//     #pragma OPENCL FP_CONTRACT ON      ->      #pragma OPENCL fP_CONTRACT ON
#ifndef CLCSPV_CONTRACTION_H
#define CLCSPV_CONTRACTION_H

#include "layers/opencl/source/prelude.h"

// Whether the driver compiles the prelude's program, with the prelude's options, after `#pragma GCC poison WORDS`.
// `words` may be NULL for no such pragma.
typedef bool poison_trial(void *data, const char *words);

// Changes the prelude's `program` and `prepared`. Returns false if a pragma may still turn contraction on.
bool forbid_contraction(struct prelude *p, poison_trial *compiles, void *data);

#endif

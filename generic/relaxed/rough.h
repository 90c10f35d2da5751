// Cheap float code, for the half_*, native_* and fast_* builtins and for relaxed math. "Rough" is good to 12 bits or
// more, and "fair" to a few ULP. Either way a result that is exactly a normal float comes out exactly, and none leaves
// the function's range: docs/own-code/functions.md lists these promises.
#pragma once

#include "circular.h"
#include "powers.h"
#include "roots.h"

// fmod, remainder and remquo in float: targets/ieee/fmod.h has the method.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fmod, remquo, remainder: exact.
#include "targets/ieee/fmod.h"

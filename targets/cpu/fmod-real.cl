// fmod, remainder and remquo: targets/ieee/fmod-real.cl has the method.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   fmod, remquo, remainder: exact.
#include "targets/ieee/fmod-real.cl"

// round, modf, fract and the conversions to integers in double: targets/ieee/roundings.h has the method.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   round, modf: exact.
//   fract: correctly rounded.
#include "targets/ieee/roundings.h"

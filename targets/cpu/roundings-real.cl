// round, modf, fract and the conversions to integers: targets/ieee/roundings-real.cl has the method.
//
// Largest errors, written by `python3 -m utils.stated_errors`:
//   round, modf: exact.
//   fract: correctly rounded.
#include "targets/ieee/roundings-real.cl"

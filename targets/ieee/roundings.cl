// round, modf, fract and the conversions to integers in float: roundings.h has the method.
#include "roundings.h"

// round, modf, fract and the conversions to integers in double: roundings.h has the method.
#include "roundings.h"

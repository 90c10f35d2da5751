// round, modf, fract and the conversions to integers in float: targets/ieee/roundings.h has the method.
#include "targets/ieee/roundings.h"

// The reduction for float's circular functions: trig_reduce.h has the method.
#include "trig_reduce.h"

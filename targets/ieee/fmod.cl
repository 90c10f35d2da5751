// fmod, remainder and remquo in float: fmod.h has the method.
#include "fmod.h"

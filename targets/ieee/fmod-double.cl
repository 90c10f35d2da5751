// fmod, remainder and remquo in double: fmod.h has the method.
#include "fmod.h"

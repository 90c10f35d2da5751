// fmod, remainder and remquo in double: targets/ieee/fmod.h has the method.
#include "targets/ieee/fmod.h"

// fmod, remainder and remquo in float: targets/ieee/fmod.h has the method.
#include "targets/ieee/fmod.h"

#include "fmod.h"

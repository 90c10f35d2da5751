#include "inner/blend.h"

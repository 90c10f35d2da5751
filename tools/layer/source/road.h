// The source road: the driver compiles each unit's own text, with our functions in the place of its builtins.
//
// Each of these works on the builds that are in progress, from their units, and sets their status. It returns
// CL_INVALID_BUILD_OPTIONS if the driver refuses the options. With `may_fall_back`, a text that builds only as it is
// gets the driver's builtins, and a warning.
#ifndef CLCSPV_ROAD_H
#define CLCSPV_ROAD_H

#include "layer/source/units.h"

// Each build has one unit, which gets its object.
cl_int compile_units(cl_context context, struct build *builds, cl_uint count, bool may_fall_back);
// Makes executables, or only checks a library if the options ask for one.
cl_int build_units(cl_context context, struct build *builds, cl_uint count, const struct build_options *options,
                   bool may_fall_back);

#endif

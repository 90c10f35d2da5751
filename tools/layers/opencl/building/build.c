#include "layers/opencl/building/build.h"

#include <stdlib.h>

void clear_build(struct build *build)
{
    if (build->inner)
        next.clReleaseProgram(build->inner);
    free(build->options);
    free(build->log.text);
    free(build->losses.text);
    free(build->module.data);
    free(build->units.data);
    free(build->native.data);
    free(build->binary.data);
    *build = (struct build){.device = build->device, .status = CL_BUILD_NONE};
}

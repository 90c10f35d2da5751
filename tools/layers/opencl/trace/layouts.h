// The types of a kernel's arguments, as the layouts of common/trace_format.h.
#ifndef CLCSPV_TRACE_LAYOUTS_H
#define CLCSPV_TRACE_LAYOUTS_H

#include "base/json.h"
#include "common/trace_format.h"
#include "layers/opencl/driver.h"

// Each of these gives NULL if the type is not known. The caller frees the layout.

// `type` is as CL_KERNEL_ARG_TYPE_NAME gives it. A pointer's layout is that of its target.
char *layout_of_name(const char *type);
// Fills in those of a kernel's `count` layouts that are still NULL, where the module tells.
void find_layouts(struct bytes module, const char *kernel, char **layouts, cl_uint count);
char *layout_of_pixel(cl_image_format format);

// Adds the member "digest", for which all NaNs are one and padding is zero. If that changes `contents`, as it may, the
// member "raw" has the digest from before, to compare with a run that did not know the type. `layout` may be NULL.
void write_digests(struct json *j, const char *layout, struct bytes contents);

#endif

// Image queries as implicit kernel arguments.
#ifndef CLCSPV_IMAGES_H
#define CLCSPV_IMAGES_H

#include "spirv/module.h"

enum { FIRST_QUERY = CLCSPV_IMPLICIT_IMAGE_SIZE, QUERY_LIMIT = CLCSPV_IMPLICIT_IMAGE_SAMPLES + 1 };

// An implicit argument's name is this, and then the index of its image among the arguments.
static inline const char *implicit_prefix(uint32_t query)
{
    static const char *const prefixes[QUERY_LIMIT] = {"",
                                                      "__clc_image_size_",
                                                      "__clc_image_format_",
                                                      "__clc_image_order_",
                                                      "__clc_image_levels_",
                                                      "__clc_image_samples_"};
    return prefixes[query];
}

// Returns the module with each image query turned into a read of a parameter, which kernels get as an argument.
struct words add_image_arguments(struct context *c, const struct module *m);

#endif

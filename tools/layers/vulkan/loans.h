// What the layer makes for one call that creates pipelines or shader objects, and ends after the call.
#ifndef CLCSPV_LOANS_H
#define CLCSPV_LOANS_H

#include "layers/vulkan/layer.h"

struct loans {
    const struct device *device;
    VkResult result; // a failure of the pipeline or the shader object that is being prepared
    struct loan {
        struct loan *next;
        VkShaderModule module;
        max_align_t memory[];
    } * first;
};

// These two give NULL after a failure, which sets the result.
struct loan *borrow(struct loans *loans, size_t size);
void *borrow_copy(struct loans *loans, const void *data, size_t size);
void give_back(const struct loans *loans);

// shaders.c: puts the builtins into a copy of the program's stage, where that holds code and no module.
void link_stage(struct loans *loans, VkPipelineShaderStageCreateInfo *stage);

#endif

// Runs vertex and fragment shaders as compute.h runs compute shaders, in Vulkan 1.0. There is no attachment, so the
// shaders write to storage buffers. The queue's family must be able to draw.
#ifndef CLCSPV_DRAW_H
#define CLCSPV_DRAW_H

#include "vulkan/compute.h"

// Comes after open_compute(), and before the calls below. close_compute() undoes it.
VkResult open_drawing(struct compute *c);

// `stages` is a vertex shader and a fragment shader, which draw triangles; or a vertex shader alone, whose points are
// discarded.
VkResult create_graphics_pipeline(const struct compute *c, const VkPipelineShaderStageCreateInfo *stages,
                                  uint32_t count, VkPipelineCreateFlags flags, VkPipeline *pipeline);
// Draws into a viewport of `pixels`, and waits. Null buffers are passed over.
VkResult draw_pipeline(const struct compute *c, VkPipeline pipeline, const VkBuffer buffers[MAX_BINDINGS],
                       uint32_t vertices, VkExtent2D pixels);

// A vertex shader, "main", whose first three vertices make a triangle that covers the viewport.
extern const VkShaderModuleCreateInfo triangle_shader;

#endif

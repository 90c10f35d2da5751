// An ordinary Vulkan program, which knows nothing of the layer.
#ifndef TESTS_RUNNER_H
#define TESTS_RUNNER_H

#include "base/files.h"
#include "layers/vulkan/newer.h"

struct runner {
    VkInstance instance;
    VkPhysicalDevice physical;
    struct compute c;
    struct compute_buffer buffer;
    size_t size; // of the buffer
    struct bytes shaders[2];
    uint32_t groups;
    bool draws;
};

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name);
#define CALL(r, name) ((PFN_vk##name)vkGetInstanceProcAddr((r)->instance, "vk" #name))

// Ends the program unless the result is VK_SUCCESS.
#define CHECK(call) check(call, #call)
void check(VkResult result, const char *call);

// device.c. With `has_objects`, the device gets VK_EXT_shader_object.
void open_runner(struct runner *r, bool has_objects);
void close_runner(const struct runner *r);
// The code of a shader, for a module or for a stage's chain.
VkShaderModuleCreateInfo module_info(struct bytes code);

// draw.c: one triangle over 64 x 64 pixels, from the vertex shader and the fragment shader, in that order. A vertex
// shader alone gets 64 points for each group.
void draw(struct runner *r, bool is_inline);

#endif

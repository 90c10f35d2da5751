// An ordinary Vulkan program, which knows nothing of the layer. Any failure ends it, with a message.
#ifndef BENCH_SHADER_WORKER_H
#define BENCH_SHADER_WORKER_H

#include "base/basics.h"
#include "base/files.h"
#include "vulkan/draw.h"

// The bindings, which docs/reference/shaders.md describes.
enum { OUTPUT, INPUT, FRAME, BUFFERS };

struct worker {
    VkInstance instance;
    struct compute c;
    struct compute_buffer buffers[BUFFERS];
    struct bytes triangle; // the vertex shader that goes with every fragment shader
    bool wants_statistics;
};

PFN_vkVoidFunction vkGetInstanceProcAddr(VkInstance instance, const char *name);
#define CALL(w, name) ((PFN_vk##name)vkGetInstanceProcAddr((w)->instance, "vk" #name))
#define CHECK(call) check(call, #call)

// device.c
PRINTF_LIKE(1, 2) _Noreturn void fail(const char *format, ...);
void check(VkResult result, const char *call);
void open_worker(struct worker *w);
void close_worker(const struct worker *w);

// pipeline.c. The caller destroys the pipeline.
VkPipeline make_pipeline(const struct worker *w, VkShaderStageFlagBits stage, struct bytes code);
// Prints the driver's statistics of that stage, as a line of JSON.
void print_statistics(const struct worker *w, VkPipeline pipeline, VkShaderStageFlagBits stage);

// launch.c. `size` counts work-groups, vertices or pixels, by the stage. It returns when the device is done.
void launch(const struct worker *w, VkPipeline pipeline, VkShaderStageFlagBits stage, VkExtent2D size);

#endif

// Runs compute shaders on storage buffers that the host can map, for the tools and for the layer's check of a device.
// One thread at a time may use it.
#ifndef CLCSPV_COMPUTE_H
#define CLCSPV_COMPUTE_H

#define VK_NO_PROTOTYPES
#include <stdbool.h>
#include <vulkan/vk_layer.h>

enum { MAX_BINDINGS = 4 };

// clang-format off
#define COMPUTE_CALLS(X)                                                                                               \
    X(GetDeviceQueue) X(QueueSubmit) X(QueueWaitIdle)                                                                  \
    X(CreateBuffer) X(DestroyBuffer) X(GetBufferMemoryRequirements) X(BindBufferMemory)                                \
    X(AllocateMemory) X(FreeMemory) X(MapMemory)                                                                       \
    X(CreateDescriptorSetLayout) X(DestroyDescriptorSetLayout) X(CreateDescriptorPool) X(DestroyDescriptorPool)        \
    X(AllocateDescriptorSets) X(UpdateDescriptorSets) X(CreatePipelineLayout) X(DestroyPipelineLayout)                 \
    X(CreateShaderModule) X(DestroyShaderModule) X(CreateComputePipelines) X(DestroyPipeline)                          \
    X(CreateCommandPool) X(DestroyCommandPool) X(ResetCommandPool) X(AllocateCommandBuffers)                           \
    X(BeginCommandBuffer) X(EndCommandBuffer)                                                                          \
    X(CmdBindPipeline) X(CmdBindDescriptorSets) X(CmdDispatch) X(CmdPipelineBarrier)                                  \
    X(CreateRenderPass) X(DestroyRenderPass) X(CreateFramebuffer) X(DestroyFramebuffer) X(CreateGraphicsPipelines)     \
    X(CmdBeginRenderPass) X(CmdEndRenderPass) X(CmdSetViewport) X(CmdSetScissor) X(CmdDraw)
// clang-format on

#define VULKAN_CALL(name) PFN_vk##name name;

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        VkResult tried = call;                                                                                         \
        if (tried != VK_SUCCESS)                                                                                       \
            return tried;                                                                                              \
    } while (0)

struct compute {
    // The caller fills these in, and leaves the rest zero.
    VkDevice device;
    uint32_t family; // of a queue that can run the shaders
    VkPhysicalDeviceMemoryProperties memory;
    VkMemoryPropertyFlags preferred_memory;
    PFN_vkSetDeviceLoaderData adopt; // only in a layer, whose own objects the loader does not see

    COMPUTE_CALLS(VULKAN_CALL)
    VkQueue queue;
    VkCommandPool command_pool;
    VkCommandBuffer commands;
    VkDescriptorSetLayout set_layout;
    VkDescriptorPool set_pool;
    VkDescriptorSet set;
    VkPipelineLayout layout;
    VkRenderPass render_pass; // only for draw.h
};

struct compute_buffer {
    VkBuffer buffer;
    VkDeviceMemory memory;
    void *data;
};

// Each of the first two must be closed even after a failure.
VkResult open_compute(struct compute *c, PFN_vkGetDeviceProcAddr find);
VkResult open_buffer(const struct compute *c, size_t size, struct compute_buffer *buffer);
void close_compute(const struct compute *c);
void close_buffer(const struct compute *c, const struct compute_buffer *buffer);

// A stage whose entry point is "main", still without its module.
static inline VkPipelineShaderStageCreateInfo main_stage(VkShaderStageFlagBits stage)
{
    return (VkPipelineShaderStageCreateInfo){VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage,
                                             .pName = "main"};
}

VkResult create_pipeline(const struct compute *c, const uint32_t *code, size_t size, const char *entry,
                         VkPipeline *pipeline);
// Runs `groups` work-groups `repeats` times, as the second dimension, and waits. Null buffers are passed over.
VkResult run_pipeline(const struct compute *c, VkPipeline pipeline, const VkBuffer buffers[MAX_BINDINGS],
                      uint32_t groups, size_t repeats);

// The two ends of such a run, between which the caller records its own `commands`.
VkResult begin_commands(const struct compute *c, VkPipelineBindPoint point, const VkBuffer buffers[MAX_BINDINGS]);
VkResult run_commands(const struct compute *c);

#endif

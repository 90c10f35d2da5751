#include "vulkan/compute.h"

// What every device allows in one dimension.
enum { MOST_GROUPS = 65535 };

static VkResult open_descriptors(struct compute *c)
{
    VkDescriptorSetLayoutBinding bindings[MAX_BINDINGS];
    for (uint32_t i = 0; i < MAX_BINDINGS; i++)
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL, NULL};
    VkDescriptorSetLayoutCreateInfo set_layout = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                  .bindingCount = MAX_BINDINGS, .pBindings = bindings};
    TRY(c->CreateDescriptorSetLayout(c->device, &set_layout, NULL, &c->set_layout));
    VkDescriptorPoolSize size = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, MAX_BINDINGS};
    VkDescriptorPoolCreateInfo pool = {VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1,
                                       .pPoolSizes = &size};
    TRY(c->CreateDescriptorPool(c->device, &pool, NULL, &c->set_pool));
    VkDescriptorSetAllocateInfo set = {VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, NULL, c->set_pool, 1,
                                       &c->set_layout};
    TRY(c->AllocateDescriptorSets(c->device, &set, &c->set));
    VkPipelineLayoutCreateInfo layout = {VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, .setLayoutCount = 1,
                                         .pSetLayouts = &c->set_layout};
    return c->CreatePipelineLayout(c->device, &layout, NULL, &c->layout);
}

VkResult open_compute(struct compute *c, PFN_vkGetDeviceProcAddr find)
{
#define FIND(name) c->name = (PFN_vk##name)find(c->device, "vk" #name);
    COMPUTE_CALLS(FIND)
    c->GetDeviceQueue(c->device, c->family, 0, &c->queue);
    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = c->family};
    TRY(c->CreateCommandPool(c->device, &pool, NULL, &c->command_pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL, c->command_pool,
                                            VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    TRY(c->AllocateCommandBuffers(c->device, &commands, &c->commands));
    if (c->adopt) {
        TRY(c->adopt(c->device, c->queue));
        TRY(c->adopt(c->device, c->commands));
    }
    return open_descriptors(c);
}

void close_compute(const struct compute *c)
{
    c->DestroyRenderPass(c->device, c->render_pass, NULL);
    c->DestroyPipelineLayout(c->device, c->layout, NULL);
    c->DestroyDescriptorPool(c->device, c->set_pool, NULL);
    c->DestroyDescriptorSetLayout(c->device, c->set_layout, NULL);
    c->DestroyCommandPool(c->device, c->command_pool, NULL);
}

// Every device has a type that the host sees without flushing.
static uint32_t memory_type(const struct compute *c, uint32_t allowed)
{
    const VkMemoryPropertyFlags needed = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t any = 0;
    for (uint32_t i = 0; i < c->memory.memoryTypeCount; i++) {
        VkMemoryPropertyFlags flags = c->memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed)
            continue;
        if (flags & c->preferred_memory)
            return i;
        any = any ? any : i + 1;
    }
    return any - 1;
}

VkResult open_buffer(const struct compute *c, size_t size, struct compute_buffer *buffer)
{
    *buffer = (struct compute_buffer){0};
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size,
                               .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    TRY(c->CreateBuffer(c->device, &info, NULL, &buffer->buffer));
    VkMemoryRequirements needs;
    c->GetBufferMemoryRequirements(c->device, buffer->buffer, &needs);
    VkMemoryAllocateInfo memory = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, NULL, needs.size,
                                   memory_type(c, needs.memoryTypeBits)};
    TRY(c->AllocateMemory(c->device, &memory, NULL, &buffer->memory));
    TRY(c->BindBufferMemory(c->device, buffer->buffer, buffer->memory, 0));
    return c->MapMemory(c->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->data);
}

void close_buffer(const struct compute *c, const struct compute_buffer *buffer)
{
    c->DestroyBuffer(c->device, buffer->buffer, NULL);
    c->FreeMemory(c->device, buffer->memory, NULL);
}

VkResult create_pipeline(const struct compute *c, const uint32_t *code, size_t size, const char *entry,
                         VkPipeline *pipeline)
{
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code};
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = c->layout,
                                        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                  .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = entry}};
    *pipeline = VK_NULL_HANDLE;
    TRY(c->CreateShaderModule(c->device, &module, NULL, &info.stage.module));
    VkResult result = c->CreateComputePipelines(c->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
    c->DestroyShaderModule(c->device, info.stage.module, NULL);
    return result;
}

VkResult begin_commands(const struct compute *c, VkPipelineBindPoint point, const VkBuffer buffers[MAX_BINDINGS])
{
    TRY(c->ResetCommandPool(c->device, c->command_pool, 0));
    for (uint32_t i = 0; i < MAX_BINDINGS; i++) {
        VkDescriptorBufferInfo whole = {buffers[i], 0, VK_WHOLE_SIZE};
        VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, NULL, c->set, i,   0, 1,
                                      VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,      NULL, &whole, NULL};
        if (buffers[i])
            c->UpdateDescriptorSets(c->device, 1, &write, 0, NULL);
    }
    TRY(c->BeginCommandBuffer(c->commands,
                              &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    c->CmdBindDescriptorSets(c->commands, point, c->layout, 0, 1, &c->set, 0, NULL);
    return VK_SUCCESS;
}

VkResult run_commands(const struct compute *c)
{
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    c->CmdPipelineBarrier(c->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                          0, NULL, 0, NULL);
    TRY(c->EndCommandBuffer(c->commands));
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &c->commands};
    TRY(c->QueueSubmit(c->queue, 1, &submit, VK_NULL_HANDLE));
    return c->QueueWaitIdle(c->queue);
}

VkResult run_pipeline(const struct compute *c, VkPipeline pipeline, const VkBuffer buffers[MAX_BINDINGS],
                      uint32_t groups, size_t repeats)
{
    TRY(begin_commands(c, VK_PIPELINE_BIND_POINT_COMPUTE, buffers));
    c->CmdBindPipeline(c->commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    for (size_t done = 0; done < repeats; done += MOST_GROUPS)
        c->CmdDispatch(c->commands, groups, repeats - done < MOST_GROUPS ? (uint32_t)(repeats - done) : MOST_GROUPS, 1);
    return run_commands(c);
}

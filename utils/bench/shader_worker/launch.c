// Runs a pipeline once: a dispatch, a list of points, or one triangle over all pixels.
#include "worker.h"

// Seconds into an animation, the same for every launch.
static const float TIME = 2.5F;

static void bind_buffers(const struct worker *w)
{
    const struct compute *c = &w->c;
    VkDescriptorBufferInfo buffers[BUFFERS];
    for (int i = 0; i < BUFFERS; i++)
        buffers[i] = (VkDescriptorBufferInfo){w->buffers[i].buffer, 0, VK_WHOLE_SIZE};
    VkWriteDescriptorSet write = {VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET, .dstSet = c->set, .descriptorCount = BUFFERS,
                                  .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, .pBufferInfo = buffers};
    c->UpdateDescriptorSets(c->device, 1, &write, 0, NULL);
    c->CmdBindDescriptorSets(c->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, c->layout, 0, 1, &c->set, 0, NULL);
}

static void draw(const struct worker *w, VkPipeline pipeline, uint32_t vertices, VkExtent2D pixels)
{
    const struct compute *c = &w->c;
    CHECK(c->ResetCommandPool(c->device, c->command_pool, 0));
    CHECK(c->BeginCommandBuffer(c->commands,
                                &(VkCommandBufferBeginInfo){.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO}));
    bind_buffers(w);
    VkRenderingInfo area = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea.extent = pixels, .layerCount = 1};
    VkViewport viewport = {0, 0, (float)pixels.width, (float)pixels.height, 0, 1};
    CALL(w, CmdBeginRendering)(c->commands, &area);
    c->CmdBindPipeline(c->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    CALL(w, CmdSetViewport)(c->commands, 0, 1, &viewport);
    CALL(w, CmdSetScissor)(c->commands, 0, 1, &area.renderArea);
    CALL(w, CmdDraw)(c->commands, vertices, 1, 0, 0);
    CALL(w, CmdEndRendering)(c->commands);
    VkMemoryBarrier barrier = {VK_STRUCTURE_TYPE_MEMORY_BARRIER, NULL, VK_ACCESS_SHADER_WRITE_BIT,
                               VK_ACCESS_HOST_READ_BIT};
    c->CmdPipelineBarrier(c->commands, VK_PIPELINE_STAGE_ALL_GRAPHICS_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier,
                          0, NULL, 0, NULL);
    CHECK(c->EndCommandBuffer(c->commands));
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &c->commands};
    CHECK(c->QueueSubmit(c->queue, 1, &submit, VK_NULL_HANDLE));
    CHECK(c->QueueWaitIdle(c->queue));
}

void launch(const struct worker *w, VkPipeline pipeline, VkShaderStageFlagBits stage, VkExtent2D size)
{
    const float frame[] = {(float)size.width, (float)size.height, TIME};
    memcpy(w->buffers[FRAME].data, frame, sizeof frame);
    if (stage == VK_SHADER_STAGE_FRAGMENT_BIT) {
        draw(w, pipeline, 3, size);
    } else if (stage == VK_SHADER_STAGE_VERTEX_BIT) {
        draw(w, pipeline, size.width, (VkExtent2D){1, 1});
    } else {
        VkBuffer buffers[MAX_BINDINGS] = {0};
        for (int i = 0; i < BUFFERS; i++)
            buffers[i] = w->buffers[i].buffer;
        CHECK(run_pipeline(&w->c, pipeline, buffers, size.width, size.height));
    }
}

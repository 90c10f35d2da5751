#include "vulkan/draw.h"

#include "base/basics.h"

VkResult open_drawing(struct compute *c)
{
    VkSubpassDescription subpass = {.pipelineBindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS};
    VkRenderPassCreateInfo info = {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, .subpassCount = 1,
                                   .pSubpasses = &subpass};
    return c->CreateRenderPass(c->device, &info, NULL, &c->render_pass);
}

VkResult create_graphics_pipeline(const struct compute *c, const VkPipelineShaderStageCreateInfo *stages,
                                  uint32_t count, VkPipelineCreateFlags flags, VkPipeline *pipeline)
{
    bool has_fragments = count == 2;
    VkPipelineVertexInputStateCreateInfo input = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = has_fragments ? VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST
                                                                                 : VK_PRIMITIVE_TOPOLOGY_POINT_LIST};
    VkPipelineViewportStateCreateInfo view = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1,
                                              .scissorCount = 1};
    VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                     .rasterizerDiscardEnable = !has_fragments, .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
    const VkDynamicState sized[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    VkPipelineDynamicStateCreateInfo dynamic = {VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                .dynamicStateCount = COUNT_OF(sized), .pDynamicStates = sized};
    VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         .flags = flags,
                                         .stageCount = count,
                                         .pStages = stages,
                                         .pVertexInputState = &input,
                                         .pInputAssemblyState = &assembly,
                                         .pViewportState = &view,
                                         .pRasterizationState = &raster,
                                         .pMultisampleState = &samples,
                                         .pColorBlendState = &blend,
                                         .pDynamicState = &dynamic,
                                         .layout = c->layout,
                                         .renderPass = c->render_pass};
    *pipeline = VK_NULL_HANDLE;
    return c->CreateGraphicsPipelines(c->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

VkResult draw_pipeline(const struct compute *c, VkPipeline pipeline, const VkBuffer buffers[MAX_BINDINGS],
                       uint32_t vertices, VkExtent2D pixels)
{
    VkFramebufferCreateInfo frame = {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, .renderPass = c->render_pass,
                                     .width = pixels.width, .height = pixels.height, .layers = 1};
    VkRenderPassBeginInfo pass = {VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO, .renderPass = c->render_pass,
                                  .renderArea.extent = pixels};
    TRY(c->CreateFramebuffer(c->device, &frame, NULL, &pass.framebuffer));
    VkResult result = begin_commands(c, VK_PIPELINE_BIND_POINT_GRAPHICS, buffers);
    if (result == VK_SUCCESS) {
        c->CmdBeginRenderPass(c->commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
        c->CmdBindPipeline(c->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
        c->CmdSetViewport(c->commands, 0, 1, &(VkViewport){0, 0, (float)pixels.width, (float)pixels.height, 0, 1});
        c->CmdSetScissor(c->commands, 0, 1, &pass.renderArea);
        c->CmdDraw(c->commands, vertices, 1, 0, 0);
        c->CmdEndRenderPass(c->commands);
        result = run_commands(c);
    }
    c->DestroyFramebuffer(c->device, pass.framebuffer, NULL);
    return result;
}

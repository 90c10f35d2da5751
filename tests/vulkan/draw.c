// Draws with no attachment: the fragment shader writes to the buffer.
#include "runner.h"

enum { SIDE = 64 };

static VkPipeline make_pipeline(const struct runner *r, const VkPipelineShaderStageCreateInfo *stages)
{
    VkPipelineRenderingCreateInfo rendering = {.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO};
    VkPipelineVertexInputStateCreateInfo input = {.sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    VkPipelineInputAssemblyStateCreateInfo assembly = {VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
                                                       .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    VkPipelineViewportStateCreateInfo view = {VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
                                              NULL,
                                              0,
                                              1,
                                              &(VkViewport){0, 0, SIDE, SIDE, 0, 1},
                                              1,
                                              &(VkRect2D){{0, 0}, {SIDE, SIDE}}};
    VkPipelineRasterizationStateCreateInfo raster = {VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
                                                     .lineWidth = 1};
    VkPipelineMultisampleStateCreateInfo samples = {VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                    .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    VkPipelineColorBlendStateCreateInfo blend = {.sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO};
    VkGraphicsPipelineCreateInfo info = {VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                         &rendering,
                                         0,
                                         2,
                                         stages,
                                         &input,
                                         &assembly,
                                         NULL,
                                         &view,
                                         &raster,
                                         &samples,
                                         NULL,
                                         &blend,
                                         .layout = r->c.layout};
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(CALL(r, CreateGraphicsPipelines)(r->c.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    return pipeline;
}

void draw(const struct runner *r, bool is_inline)
{
    const struct compute *c = &r->c;
    VkShaderModuleCreateInfo code[2];
    VkPipelineShaderStageCreateInfo stages[2];
    for (int i = 0; i < 2; i++) {
        code[i] = module_info(r->shaders[i]);
        stages[i] = (VkPipelineShaderStageCreateInfo){
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, is_inline ? &code[i] : NULL,
            .stage = i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT, .pName = "main"};
        if (!is_inline)
            CHECK(c->CreateShaderModule(c->device, &code[i], NULL, &stages[i].module));
    }
    VkPipeline pipeline = make_pipeline(r, stages);
    begin_commands(r, VK_PIPELINE_BIND_POINT_GRAPHICS);
    VkRenderingInfo area = {VK_STRUCTURE_TYPE_RENDERING_INFO, .renderArea = {{0, 0}, {SIDE, SIDE}}, .layerCount = 1};
    CALL(r, CmdBeginRendering)(c->commands, &area);
    c->CmdBindPipeline(c->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    CALL(r, CmdDraw)(c->commands, 3, 1, 0, 0);
    CALL(r, CmdEndRendering)(c->commands);
    run_commands(r);
    c->DestroyPipeline(c->device, pipeline, NULL);
    for (int i = 0; i < 2; i++)
        c->DestroyShaderModule(c->device, stages[i].module, NULL);
}

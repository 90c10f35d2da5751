// Draws with no attachment: the shaders write to the buffer.
#include "vulkan/draw.h"
#include "runner.h"

enum { SIDE = 64 };

void draw(struct runner *r, bool is_inline)
{
    struct compute *c = &r->c;
    uint32_t count = r->shaders[1].data ? 2 : 1;
    VkShaderModuleCreateInfo code[2];
    VkPipelineShaderStageCreateInfo stages[2];
    for (uint32_t i = 0; i < count; i++) {
        code[i] = module_info(r->shaders[i]);
        stages[i] = main_stage(i ? VK_SHADER_STAGE_FRAGMENT_BIT : VK_SHADER_STAGE_VERTEX_BIT);
        if (is_inline)
            stages[i].pNext = &code[i];
        else
            CHECK(c->CreateShaderModule(c->device, &code[i], NULL, &stages[i].module));
    }
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(open_drawing(c));
    CHECK(create_graphics_pipeline(c, stages, count, 0, &pipeline));
    CHECK(draw_pipeline(c, pipeline, (VkBuffer[MAX_BINDINGS]){r->buffer.buffer}, count == 2 ? 3 : r->groups * SIDE,
                        (VkExtent2D){SIDE, SIDE}));
    c->DestroyPipeline(c->device, pipeline, NULL);
    for (uint32_t i = 0; i < count; i++)
        c->DestroyShaderModule(c->device, stages[i].module, NULL);
}

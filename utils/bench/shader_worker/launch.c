// Runs a pipeline once: a dispatch, a list of points, or one triangle over all pixels.
#include "worker.h"

// Seconds into an animation, the same for every launch.
static const float TIME = 2.5F;

void launch(const struct worker *w, VkPipeline pipeline, VkShaderStageFlagBits stage, VkExtent2D size)
{
    const float frame[] = {(float)size.width, (float)size.height, TIME};
    memcpy(w->buffers[FRAME].data, frame, sizeof frame);
    VkBuffer buffers[MAX_BINDINGS] = {0};
    for (int i = 0; i < BUFFERS; i++)
        buffers[i] = w->buffers[i].buffer;
    if (stage == VK_SHADER_STAGE_FRAGMENT_BIT)
        CHECK(draw_pipeline(&w->c, pipeline, buffers, 3, size));
    else if (stage == VK_SHADER_STAGE_VERTEX_BIT)
        CHECK(draw_pipeline(&w->c, pipeline, buffers, size.width, (VkExtent2D){1, 1}));
    else
        CHECK(run_pipeline(&w->c, pipeline, buffers, size.width, size.height));
}

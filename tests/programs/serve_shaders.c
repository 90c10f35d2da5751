// Runs compute shaders one after another on one device, as a program that knows nothing of the layer.
//
// A request on standard input is four words, for the number of work-groups and three sizes in bytes, and then that much
// SPIR-V, input for binding 0 and output for binding 1. The answer is what binding 1 holds afterwards.
#include "tests/vulkan/runner.h"

#include <stdlib.h>

struct request {
    uint32_t groups, code_size, sizes[2];
};

static void receive(void *data, size_t size)
{
    CHECK(data && fread(data, 1, size, stdin) == size ? VK_SUCCESS : VK_ERROR_UNKNOWN);
}

static void serve(const struct compute *c, const struct request *request)
{
    uint32_t *code = malloc(request->code_size);
    receive(code, request->code_size);
    struct compute_buffer buffers[2];
    for (size_t i = 0; i < 2; i++) {
        CHECK(open_buffer(c, request->sizes[i], &buffers[i]));
        receive(buffers[i].data, request->sizes[i]);
    }
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(create_pipeline(c, code, request->code_size, "main", &pipeline));
    CHECK(
        run_pipeline(c, pipeline, (VkBuffer[MAX_BINDINGS]){buffers[0].buffer, buffers[1].buffer}, request->groups, 1));
    fwrite(buffers[1].data, 1, request->sizes[1], stdout);
    fflush(stdout);
    c->DestroyPipeline(c->device, pipeline, NULL);
    close_buffer(c, &buffers[0]);
    close_buffer(c, &buffers[1]);
    free(code);
}

int main(void)
{
    struct runner r = {.size = sizeof(uint32_t)};
    open_runner(&r, false);
    for (struct request request; fread(&request, sizeof request, 1, stdin) == 1;)
        serve(&r.c, &request);
    close_runner(&r);
    return 0;
}

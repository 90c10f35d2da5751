// Usage: shader-worker run TRIANGLE.spv OUTPUT
//        shader-worker statistics TRIANGLE.spv
//
// Takes one request a line, and answers each with a line of JSON.
//
// "comp|vert|frag WIDTH HEIGHT SHADER.spv" loads a shader. With `statistics` the answer is the driver's, and nothing
// runs. With `run` it is the seconds from the module's creation to the end of a launch of size 1, in which some drivers
// compile. The shader then runs at its full size, and the output buffer goes to the file OUTPUT.
//
// An empty line runs the loaded shader again, if there is one, and is answered with the seconds of the launch.
#include "worker.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <time.h>

enum { WORDS = 1 << 20, BUFFER_SIZE = WORDS * sizeof(float) };

struct shader {
    VkShaderStageFlagBits stage;
    VkExtent2D size;
    VkPipeline pipeline;
};

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static struct bytes read_module(const char *path)
{
    struct bytes code;
    if (!read_file(path, &code))
        fail("%s: %s", path, strerror(errno));
    return code;
}

// The inputs are the top 24 bits of a linear congruential generator, so each is an exact float in [0, 1).
static void open_buffers(struct worker *w)
{
    for (int i = 0; i < BUFFERS; i++)
        CHECK(open_buffer(&w->c, BUFFER_SIZE, &w->buffers[i]));
    float *inputs = w->buffers[INPUT].data;
    uint64_t state = 1;
    for (size_t i = 0; i < WORDS; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        inputs[i] = (float)(state >> 40) * 0x1p-24F;
    }
}

// Returns the module's path, which lies in `request`.
static const char *read_request(char *request, struct shader *shader)
{
    static const struct {
        const char *name;
        VkShaderStageFlagBits stage;
    } stages[] = {{"comp ", VK_SHADER_STAGE_COMPUTE_BIT},
                  {"vert ", VK_SHADER_STAGE_VERTEX_BIT},
                  {"frag ", VK_SHADER_STAGE_FRAGMENT_BIT}};
    for (size_t i = 0; i < COUNT_OF(stages); i++) {
        if (!starts_with(request, stages[i].name))
            continue;
        char *rest = request + strlen(stages[i].name);
        shader->stage = stages[i].stage;
        shader->size.width = (uint32_t)strtoul(rest, &rest, 10);
        shader->size.height = (uint32_t)strtoul(rest, &rest, 10);
        if (shader->size.width && shader->size.height && *rest == ' ')
            return rest + 1;
    }
    fail("the request '%s' is not 'comp|vert|frag WIDTH HEIGHT SHADER.spv'", request);
}

static void load(const struct worker *w, char *request, const char *output, struct shader *shader)
{
    w->c.DestroyPipeline(w->c.device, shader->pipeline, NULL);
    struct bytes code = read_module(read_request(request, shader));
    double start = now();
    shader->pipeline = make_pipeline(w, shader->stage, code);
    free(code.data);
    if (w->wants_statistics) {
        print_statistics(w, shader->pipeline, shader->stage);
        return;
    }
    launch(w, shader->pipeline, shader->stage, (VkExtent2D){1, 1});
    double seconds = now() - start;

    memset(w->buffers[OUTPUT].data, 0, BUFFER_SIZE);
    launch(w, shader->pipeline, shader->stage, shader->size);
    if (!write_file(output, w->buffers[OUTPUT].data, BUFFER_SIZE))
        fail("%s: %s", output, strerror(errno));
    printf("{\"seconds\": %g}\n", seconds);
}

static void run_again(const struct worker *w, const struct shader *shader)
{
    double start = now();
    if (shader->pipeline && !w->wants_statistics)
        launch(w, shader->pipeline, shader->stage, shader->size);
    printf("{\"seconds\": %g}\n", now() - start);
}

int main(int argc, char **argv)
{
    struct worker w = {.wants_statistics = argc == 3 && strcmp(argv[1], "statistics") == 0};
    if (!w.wants_statistics && (argc != 4 || strcmp(argv[1], "run") != 0))
        fail("the arguments are 'run TRIANGLE.spv OUTPUT' or 'statistics TRIANGLE.spv'");
    w.triangle = read_module(argv[2]);
    open_worker(&w);
    if (!w.wants_statistics)
        open_buffers(&w);

    struct shader shader = {0};
    char request[PATH_MAX + 64];
    while (fgets(request, sizeof request, stdin)) {
        request[strcspn(request, "\n")] = '\0';
        if (*request)
            load(&w, request, argv[3], &shader);
        else
            run_again(&w, &shader);
        fflush(stdout);
    }
    w.c.DestroyPipeline(w.c.device, shader.pipeline, NULL);
    close_worker(&w);
    free(w.triangle.data);
    return 0;
}

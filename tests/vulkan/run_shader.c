// Usage: run-shader WAY GROUPS DATA SHADER.spv [FRAGMENT.spv]
//
// Runs a shader on the file DATA, as binding 0, and prints what that then holds. WAY is how the driver gets the code.
// Two ways keep compiled code in the file "kept": `cache` a pipeline cache, and `object` a shader object's binary.
// With `points`, SHADER.spv is a vertex shader that runs alone. With `modules`, the shaders only become modules.
#include "base/basics.h"
#include "runner.h"

#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 8 };

static VkPipeline make_pipeline(const struct runner *r, VkPipelineCache cache, bool is_inline)
{
    const struct compute *c = &r->c;
    const VkShaderModuleCreateInfo code = module_info(*r->shaders);
    VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = c->layout,
                                        .stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                  is_inline ? &code : NULL, .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                  .pName = "main"}};
    // The constant with id 3 is the double at the start of the data.
    VkSpecializationInfo constants = {1, &(VkSpecializationMapEntry){3, 0, sizeof(double)}, sizeof(double),
                                      r->buffer.data};
    info.stage.pSpecializationInfo = getenv("SPECIALISE") ? &constants : NULL;
    if (!is_inline)
        CHECK(c->CreateShaderModule(c->device, &code, NULL, &info.stage.module));
    VkPipeline pipeline = VK_NULL_HANDLE;
    CHECK(c->CreateComputePipelines(c->device, cache, 1, &info, NULL, &pipeline));
    c->DestroyShaderModule(c->device, info.stage.module, NULL);
    return pipeline;
}

static void dispatch(const struct runner *r, VkPipeline pipeline)
{
    CHECK(run_pipeline(&r->c, pipeline, (VkBuffer[MAX_BINDINGS]){r->buffer.buffer}, r->groups, 1));
    r->c.DestroyPipeline(r->c.device, pipeline, NULL);
}

struct worker {
    pthread_t thread;
    const struct runner *r;
    VkPipeline pipeline;
};

static void *work(void *argument)
{
    struct worker *w = argument;
    w->pipeline = make_pipeline(w->r, VK_NULL_HANDLE, false);
    return NULL;
}

// Each thread's pipeline runs once.
static void by_threads(const struct runner *r)
{
    struct worker workers[THREADS];
    for (struct worker *w = workers; w < workers + THREADS; w++) {
        w->r = r;
        pthread_create(&w->thread, NULL, work, w);
    }
    for (struct worker *w = workers; w < workers + THREADS; w++) {
        pthread_join(w->thread, NULL);
        dispatch(r, w->pipeline);
    }
}

static void make_modules(const struct runner *r)
{
    for (size_t i = 0; i < COUNT_OF(r->shaders) && r->shaders[i].data; i++) {
        const VkShaderModuleCreateInfo code = module_info(r->shaders[i]);
        VkShaderModule module = VK_NULL_HANDLE;
        CHECK(r->c.CreateShaderModule(r->c.device, &code, NULL, &module));
        r->c.DestroyShaderModule(r->c.device, module, NULL);
    }
}

static void keep(void *data, size_t size)
{
    CHECK(write_file("kept", data, size) ? VK_SUCCESS : VK_ERROR_UNKNOWN);
    free(data);
}

static void print_uuid(const char *name, const uint8_t *uuid)
{
    fprintf(stderr, "%s ", name);
    for (size_t i = 0; i < VK_UUID_SIZE; i++)
        fprintf(stderr, "%02x", uuid[i]);
    fputc('\n', stderr);
}

static void by_cache(const struct runner *r)
{
    struct shader_object_properties objects = {.sType = (VkStructureType)SHADER_OBJECT_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &objects};
    CALL(r, GetPhysicalDeviceProperties)(r->physical, &all.properties);
    print_uuid("cache", all.properties.pipelineCacheUUID);
    CALL(r, GetPhysicalDeviceProperties2)(r->physical, &all);
    print_uuid("cache2", all.properties.pipelineCacheUUID);
    print_uuid("objects", objects.shaderBinaryUUID);

    struct bytes old = {0};
    read_file("kept", &old);
    VkPipelineCacheCreateInfo info = {VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO, NULL, 0, old.size, old.data};
    VkPipelineCache cache = VK_NULL_HANDLE;
    CHECK(CALL(r, CreatePipelineCache)(r->c.device, &info, NULL, &cache));
    free(old.data);
    dispatch(r, make_pipeline(r, cache, false));
    size_t size = 0;
    CHECK(CALL(r, GetPipelineCacheData)(r->c.device, cache, &size, NULL));
    void *data = malloc(size);
    CHECK(CALL(r, GetPipelineCacheData)(r->c.device, cache, &size, data));
    keep(data, size);
    CALL(r, DestroyPipelineCache)(r->c.device, cache, NULL);
}

static void by_object(const struct runner *r)
{
    typedef void bind_call(VkCommandBuffer, uint32_t, const VkFlags *, const shader_object *);
    typedef void destroy_call(VkDevice, shader_object, const VkAllocationCallbacks *);
    enum { SHADER_CREATE_INFO = 1000482002 };
    const struct compute *c = &r->c;
    PFN_vkGetDeviceProcAddr find = CALL(r, GetDeviceProcAddr);
    struct bytes old = {0};
    struct bytes code = read_file("kept", &old) ? old : *r->shaders;
    struct shader_object_info info = {(VkStructureType)SHADER_CREATE_INFO,
                                      NULL,
                                      0,
                                      VK_SHADER_STAGE_COMPUTE_BIT,
                                      0,
                                      old.data ? CODE_IS_BINARY : CODE_IS_SPIRV,
                                      code.size,
                                      code.data,
                                      "main",
                                      1,
                                      .pSetLayouts = &c->set_layout};
    shader_object object = 0;
    CHECK(((create_shaders_call *)find(c->device, "vkCreateShadersEXT"))(c->device, 1, &info, NULL, &object));
    free(old.data);
    CHECK(begin_commands(c, VK_PIPELINE_BIND_POINT_COMPUTE, (VkBuffer[MAX_BINDINGS]){r->buffer.buffer}));
    ((bind_call *)find(c->device, "vkCmdBindShadersEXT"))(c->commands, 1, &info.stage, &object);
    c->CmdDispatch(c->commands, r->groups, 1, 1);
    CHECK(run_commands(c));

    get_shader_binary_call *get = (get_shader_binary_call *)find(c->device, "vkGetShaderBinaryDataEXT");
    size_t size = 0;
    CHECK(get(c->device, object, &size, NULL));
    void *data = malloc(size);
    CHECK(get(c->device, object, &(size_t){size - 1}, data) == VK_INCOMPLETE ? VK_SUCCESS : VK_ERROR_UNKNOWN);
    CHECK(get(c->device, object, &size, data));
    keep(data, size);
    ((destroy_call *)find(c->device, "vkDestroyShaderEXT"))(c->device, object, NULL);
}

int main(int argc, char **argv)
{
    struct runner r = {0};
    struct bytes data = {0};
    if (argc < 5 || !read_file(argv[3], &data) || !read_file(argv[4], r.shaders) ||
        (argc > 5 && !read_file(argv[5], r.shaders + 1)))
        return 2;
    const char *way = argv[1];
    bool is_inline = strcmp(way, "inline") == 0;
    r.groups = (uint32_t)strtoul(argv[2], NULL, 10);
    r.size = data.size;
    r.draws = argc > 5 || strcmp(way, "points") == 0;
    open_runner(&r, strcmp(way, "object") == 0);
    memcpy(r.buffer.data, data.data, data.size);
    if (strcmp(way, "modules") == 0)
        make_modules(&r);
    else if (r.draws)
        draw(&r, is_inline);
    else if (strcmp(way, "threads") == 0)
        by_threads(&r);
    else if (strcmp(way, "cache") == 0)
        by_cache(&r);
    else if (strcmp(way, "object") == 0)
        by_object(&r);
    else
        dispatch(&r, make_pipeline(&r, VK_NULL_HANDLE, is_inline));
    fwrite(r.buffer.data, 1, r.size, stdout);
    close_runner(&r);
    free(data.data);
    free(r.shaders[0].data);
    free(r.shaders[1].data);
    return 0;
}

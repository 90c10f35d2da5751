// Makes a pipeline around one shader, and reads what the driver's compiler says of it.
#include "worker.h"

#include <inttypes.h>

enum { MAX_EXECUTABLES = 8, MAX_STATISTICS = 64 };

static VkPipelineShaderStageCreateInfo open_stage(const struct worker *w, VkShaderStageFlagBits stage,
                                                  struct bytes code)
{
    VkShaderModuleCreateInfo module = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.size,
                                       .pCode = (void *)code.data};
    VkPipelineShaderStageCreateInfo info = main_stage(stage);
    CHECK(w->c.CreateShaderModule(w->c.device, &module, NULL, &info.module));
    return info;
}

VkPipeline make_pipeline(const struct worker *w, VkShaderStageFlagBits stage, struct bytes code)
{
    VkPipelineCreateFlags flags = w->wants_statistics ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0;
    VkPipelineShaderStageCreateInfo stages[2];
    uint32_t count = 0;
    if (stage == VK_SHADER_STAGE_FRAGMENT_BIT)
        stages[count++] = open_stage(w, VK_SHADER_STAGE_VERTEX_BIT, w->triangle);
    stages[count++] = open_stage(w, stage, code);

    VkPipeline pipeline = VK_NULL_HANDLE;
    if (stage == VK_SHADER_STAGE_COMPUTE_BIT) {
        VkComputePipelineCreateInfo info = {VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .flags = flags,
                                            .stage = *stages, .layout = w->c.layout};
        CHECK(w->c.CreateComputePipelines(w->c.device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
    } else {
        CHECK(create_graphics_pipeline(&w->c, stages, count, flags, &pipeline));
    }
    for (uint32_t i = 0; i < count; i++)
        w->c.DestroyShaderModule(w->c.device, stages[i].module, NULL);
    return pipeline;
}

static uint32_t find_executable(const struct worker *w, VkPipeline pipeline, VkShaderStageFlagBits stage)
{
    VkPipelineExecutablePropertiesKHR all[MAX_EXECUTABLES] = {0};
    uint32_t count = MAX_EXECUTABLES;
    for (uint32_t i = 0; i < count; i++)
        all[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_PROPERTIES_KHR;
    VkPipelineInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_INFO_KHR, NULL, pipeline};
    CHECK(CALL(w, GetPipelineExecutablePropertiesKHR)(w->c.device, &info, &count, all));
    for (uint32_t i = 0; i < count; i++)
        if (all[i].stages & stage)
            return i;
    fail("the driver lists no executable for the shader's stage");
}

void print_statistics(const struct worker *w, VkPipeline pipeline, VkShaderStageFlagBits stage)
{
    VkPipelineExecutableStatisticKHR all[MAX_STATISTICS] = {0};
    uint32_t count = MAX_STATISTICS;
    for (uint32_t i = 0; i < count; i++)
        all[i].sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR;
    VkPipelineExecutableInfoKHR info = {VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, NULL, pipeline,
                                        find_executable(w, pipeline, stage)};
    CHECK(CALL(w, GetPipelineExecutableStatisticsKHR)(w->c.device, &info, &count, all));
    const char *separator = "";
    putchar('{');
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].format != VK_PIPELINE_EXECUTABLE_STATISTIC_FORMAT_UINT64_KHR)
            continue;
        printf("%s\"%s\": %" PRIu64, separator, all[i].name, all[i].value.u64);
        separator = ", ";
    }
    puts("}");
}

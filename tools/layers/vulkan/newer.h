// What the layer needs of the extensions that the oldest supported headers lack.
#ifndef CLCSPV_VULKAN_NEWER_H
#define CLCSPV_VULKAN_NEWER_H

#include "vulkan/compute.h"

// VK_EXT_shader_object

enum { SHADER_OBJECT_PROPERTIES = 1000482001, INCOMPATIBLE_SHADER_BINARY = 1000482000 };
enum { CODE_IS_BINARY, CODE_IS_SPIRV };
enum { SHADER_LINK_STAGE = 1 };

typedef uint64_t shader_object;

struct shader_object_properties {
    VkStructureType sType;
    void *pNext;
    uint8_t shaderBinaryUUID[VK_UUID_SIZE];
    uint32_t shaderBinaryVersion;
};

// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the layout is Vulkan's
struct shader_object_info {
    VkStructureType sType;
    const void *pNext;
    VkFlags flags, stage, nextStage;
    uint32_t codeType;
    size_t codeSize;
    const void *pCode;
    const char *pName;
    uint32_t setLayoutCount;
    const VkDescriptorSetLayout *pSetLayouts;
    uint32_t pushConstantRangeCount;
    const VkPushConstantRange *pPushConstantRanges;
    const VkSpecializationInfo *pSpecializationInfo;
};

typedef VkResult VKAPI_CALL create_shaders_call(VkDevice, uint32_t, const struct shader_object_info *,
                                                const VkAllocationCallbacks *, shader_object *);
typedef VkResult VKAPI_CALL get_shader_binary_call(VkDevice, shader_object, size_t *, void *);

// VK_KHR_maintenance5

enum { PIPELINE_FLAGS_2 = 1000470005 };

struct pipeline_flags_2 {
    VkStructureType sType;
    const void *pNext;
    uint64_t flags;
};

// VK_KHR_pipeline_binary

enum { PIPELINE_BINARY_MISSING = 1000483000, PIPELINE_BINARIES = 1000483002 };

// VkPipelineBinaryInfoKHR
struct pipeline_binaries {
    VkStructureType sType;
    const void *pNext;
    uint32_t binaryCount;
    const uint64_t *pPipelineBinaries;
};

struct pipeline_key {
    VkStructureType sType;
    void *pNext;
    uint32_t keySize;
    uint8_t key[32];
};

struct pipeline_binary_info {
    VkStructureType sType;
    const void *pNext, *pKeysAndDataInfo;
    VkPipeline pipeline;
    const void *pPipelineCreateInfo;
};

struct pipeline_binary_handles {
    VkStructureType sType;
    const void *pNext;
    uint32_t pipelineBinaryCount;
    uint64_t *pPipelineBinaries;
};

typedef VkResult VKAPI_CALL get_pipeline_key_call(VkDevice, const void *, struct pipeline_key *);
typedef VkResult VKAPI_CALL create_binaries_call(VkDevice, const struct pipeline_binary_info *,
                                                 const VkAllocationCallbacks *, struct pipeline_binary_handles *);

#endif

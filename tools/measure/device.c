#include "measure/device.h"
#include "measure/cuda_device.h"
#include "measure/shown.h"
#include "measure/vulkan_device.h"

#include <CL/cl_ext.h>
#include <string.h>

enum { MAX_PLATFORMS = 16, MAX_DEVICES = 16, TEXT_SIZE = 8192 };

void check_cl(cl_int status, const char *call)
{
    if (status != CL_SUCCESS)
        die("%s failed with OpenCL error %d", call, status);
}

static bool says(cl_device_id id, cl_device_info property, const char *word)
{
    char text[TEXT_SIZE] = "";
    return clGetDeviceInfo(id, property, sizeof text, text, NULL) == CL_SUCCESS && strstr(text, word);
}

static bool find_on_platform(struct device *device, const char *wanted)
{
    cl_device_id ids[MAX_DEVICES];
    cl_uint count = 0;
    if (clGetDeviceIDs(device->platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count) != CL_SUCCESS)
        return false;
    for (cl_uint i = 0; i < count && i < MAX_DEVICES; i++) {
        char platform[NAME_PART_SIZE] = "";
        char name[NAME_PART_SIZE] = "";
        clGetPlatformInfo(device->platform, CL_PLATFORM_NAME, sizeof platform, platform, NULL);
        clGetDeviceInfo(ids[i], CL_DEVICE_NAME, sizeof name, name, NULL);
        device->name[0] = '\0';
        append(device->name, sizeof device->name, "%s: %s", shown(platform).text, shown(name).text);
        device->id = ids[i];
        if (!wanted || strstr(device->name, wanted))
            return true;
    }
    return false;
}

static void describe(struct device *device)
{
    static const cl_device_info configs[TYPE_COUNT] = {CL_DEVICE_HALF_FP_CONFIG, CL_DEVICE_SINGLE_FP_CONFIG,
                                                       CL_DEVICE_DOUBLE_FP_CONFIG};
    cl_device_id id = device->id;
    check_cl(clGetDeviceInfo(id, CL_DEVICE_ADDRESS_BITS, sizeof(cl_uint), &device->address_bits, NULL),
             "clGetDeviceInfo");
    device->takes_spirv = says(id, CL_DEVICE_IL_VERSION, "SPIR-V");
    device->version = says(id, CL_DEVICE_VERSION, "OpenCL 1.") ? 1 : says(id, CL_DEVICE_VERSION, "OpenCL 2.") ? 2 : 3;
    cl_bool generic = device->version == 2;
    clGetDeviceInfo(id, CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, sizeof generic, &generic, NULL);
    device->generic_space = generic;
    device->has_long = says(id, CL_DEVICE_PROFILE, "FULL") || says(id, CL_DEVICE_EXTENSIONS, "cles_khr_int64");
    device->has_type[HALF] = says(id, CL_DEVICE_EXTENSIONS, "cl_khr_fp16");
    device->has_type[FLOAT] = true;
    device->has_type[DOUBLE] = says(id, CL_DEVICE_EXTENSIONS, "cl_khr_fp64");
    for (int type = 0; type < TYPE_COUNT; type++) {
        cl_device_fp_config config = 0;
        clGetDeviceInfo(id, configs[type], sizeof config, &config, NULL);
        device->has_subnormals[type] = config & CL_FP_DENORM;
    }
}

void open_device(struct device *device, const char *wanted, bool one_unit)
{
    if (names_cuda(wanted)) {
        open_cuda(device, wanted);
        return;
    }
    if (names_vulkan(wanted)) {
        open_vulkan(device, wanted + strlen("vulkan") + (strchr(wanted, ':') != NULL), one_unit);
        return;
    }
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        count = 0;
    bool found = false;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS && !found; i++) {
        device->platform = platforms[i];
        found = find_on_platform(device, wanted);
    }
    if (!found && wanted)
        die("no OpenCL device has '%s' in its name", wanted);
    if (!found)
        die("no OpenCL device; install a runtime such as mesa-opencl-icd, or name one in OCL_ICD_VENDORS");
    describe(device);

    static const cl_device_partition_property one[] = {CL_DEVICE_PARTITION_BY_COUNTS, 1,
                                                       CL_DEVICE_PARTITION_BY_COUNTS_LIST_END, 0};
    cl_uint parts = 0;
    cl_device_id part = NULL;
    clGetDeviceInfo(device->id, CL_DEVICE_PARTITION_MAX_SUB_DEVICES, sizeof parts, &parts, NULL);
    if (one_unit && parts > 1 && clCreateSubDevices(device->id, one, 1, &part, NULL) == CL_SUCCESS)
        device->id = part;

    cl_int status = CL_SUCCESS;
    device->context = clCreateContext(NULL, 1, &device->id, NULL, NULL, &status);
    check_cl(status, "clCreateContext");
}

void close_device(struct device *device)
{
    clReleaseContext(device->context);
}

cl_command_queue create_queue(const struct device *device)
{
    cl_int status = CL_SUCCESS;
    // The newer call is missing from OpenCL 1.x drivers.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    cl_command_queue queue = clCreateCommandQueue(device->context, device->id, 0, &status);
#pragma GCC diagnostic pop
    check_cl(status, "clCreateCommandQueue");
    return queue;
}

static cl_program build(const struct device *device, cl_program program, const char *options)
{
    cl_int status = clBuildProgram(program, 1, &device->id, options, NULL, NULL);
    if (status == CL_SUCCESS)
        return program;
    size_t size = 0;
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = checked_calloc(size + 1, 1);
    clGetProgramBuildInfo(program, device->id, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    die_with_log(log, "%s does not build the kernel (OpenCL error %d):", device->name, status);
}

cl_program build_spirv(const struct device *device, const uint32_t *words, size_t count, const char *options)
{
    if (!device->takes_spirv)
        die("%s takes no SPIR-V; --source measures its own builtins", device->name);
    // Drivers older than OpenCL 2.1 have the call only as an extension.
    union {
        void *address;
        clCreateProgramWithILKHR_fn call;
    } create = {NULL};
    if (device->version == 1 || says(device->id, CL_DEVICE_VERSION, "OpenCL 2.0"))
        create.address = clGetExtensionFunctionAddressForPlatform(device->platform, "clCreateProgramWithILKHR");
    if (!create.address)
        create.call = clCreateProgramWithIL;
    cl_int status = CL_SUCCESS;
    cl_program program = create.call(device->context, words, count * sizeof *words, &status);
    check_cl(status, "clCreateProgramWithIL");
    return build(device, program, options);
}

cl_program build_source(const struct device *device, const char *source, const char *options)
{
    cl_int status = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(device->context, 1, &source, NULL, &status);
    check_cl(status, "clCreateProgramWithSource");
    return build(device, program, options);
}

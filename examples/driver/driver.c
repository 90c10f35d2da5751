// What a driver does with libclcspv: it links a module for a device without doubles, and lists the arguments to set.
#include <clcspv.h>
#include <stdio.h>

#ifndef TARGET_DIR
#define TARGET_DIR "/usr/share/libclc-spirv"
#endif

// The builtins keep their bounds without strict arithmetic. A driver needs it only if a kernel's own + - * / must give
// the same results as on other devices: without it the device may fuse a * b + c, flush subnormals or divide inexactly.
// With it, each operator that is not on the native list becomes software, which is slow. So list the operators that
// the hardware does as IEEE 754 asks, as in "OpFAdd OpFSub OpFMul"; clcspv-probe finds them.
enum { NEEDS_STRICT_ARITHMETIC = 0 };

// Once for each device.
static clcspv_options *describe_device(clcspv_log *log)
{
    clcspv_device *device = clcspv_device_create("the example device");
    clcspv_options *options = clcspv_options_create();
    const char *capabilities = "Kernel Addresses Linkage Int8 Int16 Int64 Vector16 ImageBasic LiteralSampler";
    // CLCSPV_OK is zero. A NULL handle is an error, not a crash.
    if (clcspv_device_add_version(device, 1, 0) || clcspv_device_set_pointer_bits(device, 64) ||
        clcspv_device_add_capabilities(device, capabilities, log) || clcspv_device_add_extensions(device, "", log) ||
        clcspv_options_set_device(options, device) || clcspv_options_set_native(options, "sqrt:float", 1, log) ||
        clcspv_options_set(options, CLCSPV_OPTION_IMAGE_ARGUMENTS, 1) ||
        clcspv_options_set(options, CLCSPV_OPTION_STRICT_ARITHMETIC, NEEDS_STRICT_ARITHMETIC)) {
        clcspv_options_destroy(options);
        options = NULL;
    }
    clcspv_device_destroy(device);
    return options;
}

static void print_kernel(const clcspv_kernel *kernel)
{
    printf("kernel %s\n", kernel->name);
    for (size_t i = 0; i < kernel->argument_count; i++) {
        const clcspv_argument *argument = kernel->arguments[i];
        printf("  %s %s: %u bytes", argument->type, argument->name, (unsigned)argument->size);
        if (argument->implicit)
            printf(", set by the driver from argument %zu", argument->image);
        printf("\n");
    }
}

// At each clBuildProgram, on any thread.
static int build(const clcspv_library *library, const clcspv_options *for_device, const char *build_options,
                 const void *il, size_t il_size, clcspv_log *log)
{
    clcspv_options *options = clcspv_options_copy(for_device);
    uint32_t *linked = NULL;
    size_t size = 0;
    clcspv_reflection *reflection = NULL;
    int failed = clcspv_options_apply_build_options(options, build_options) ||
                 clcspv_link(library, options, il, il_size, &linked, &size, log) ||
                 clcspv_reflect(linked, size, &reflection, log);
    if (!failed) {
        // Here a driver hands `linked` to its compiler.
        printf("%zu builtins linked in, %zu left\n", reflection->linked_builtins.count, reflection->builtins.count);
        for (size_t i = 0; i < reflection->kernel_count; i++)
            print_kernel(reflection->kernels[i]);
    }
    clcspv_reflection_destroy(reflection);
    clcspv_free(linked);
    clcspv_options_destroy(options);
    return failed;
}

int main(int argc, char **argv)
{
    static char il[1 << 22];
    FILE *file = argc > 1 ? fopen(argv[1], "rb") : NULL;
    if (!file) {
        fputs("usage: driver MODULE.spv [BUILD-OPTIONS]\n", stderr);
        return 2;
    }
    size_t size = fread(il, 1, sizeof il, file);
    fclose(file);

    clcspv_log *log = clcspv_log_create();
    clcspv_options *options = describe_device(log);
    clcspv_library *library = NULL;
    // The name "generic" alone is looked for beside libclcspv.so or the program, and then under the configured prefix.
    // A driver with the static library may lie anywhere, so it gives the target's folder.
    int failed = !options || clcspv_library_open(TARGET_DIR "/generic", 64, &library, log) ||
                 build(library, options, argv[2], il, size, log);
    fputs(clcspv_log_text(log), stderr);
    clcspv_library_destroy(library);
    clcspv_options_destroy(options);
    clcspv_log_destroy(log);
    return failed;
}

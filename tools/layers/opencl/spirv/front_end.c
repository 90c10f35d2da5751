#include "layers/opencl/spirv/front_end.h"

#include "env/options.h"
#include "layers/opencl/soft_double.h"

#include <stdlib.h>
#include <string.h>

// Clang's header defines these for every SPIR target, whatever -cl-ext says.
static const char *const assumed[] = {
    "cl_ext_float_atomics",
    "cl_khr_extended_bit_ops",
    "cl_khr_integer_dot_product",
    "cl_khr_subgroup_ballot",
    "cl_khr_subgroup_clustered_reduce",
    "cl_khr_subgroup_extended_types",
    "cl_khr_subgroup_non_uniform_arithmetic",
    "cl_khr_subgroup_non_uniform_vote",
    "cl_khr_subgroup_rotate",
    "cl_khr_subgroup_shuffle",
    "cl_khr_subgroup_shuffle_relative",
};
static const char *const assumed_features[] = {
    "__opencl_c_atomic_scope_all_devices",
    "__opencl_c_atomic_scope_device",
    "__opencl_c_read_write_images",
    "__opencl_c_work_group_collective_functions",
    "__opencl_c_integer_dot_product_input_4x8bit",
    "__opencl_c_integer_dot_product_input_4x8bit_packed",
};

struct front_end {
    FILE *list;     // the option -cl-ext=
    FILE *prologue; // macros, and then the source
};

static void undefine(FILE *prologue, const char *const *names, size_t count)
{
    for (size_t i = 0; i < count; i++)
        fprintf(prologue, "#undef %s\n", names[i]);
}

// Clang and the translator cannot be relied on for a vendor's extensions, so programs take their portable paths.
bool is_announced(const char *name)
{
    return starts_with(name, "cl_khr_") || starts_with(name, "cl_ext_") || starts_with(name, "cles_") ||
           (starts_with(name, "__opencl_c_") && !strstr(name, "intel"));
}

static void add_name(const struct front_end *f, const char *name, bool with_macro)
{
    if (!is_announced(name) || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")])
        return;
    fprintf(f->list, ",+%s", name);
    if (with_macro)
        fprintf(f->prologue, "#ifndef %s\n#define %s 1\n#endif\n", name, name);
}

static void describe_device(const struct front_end *f, cl_device_id device, unsigned language)
{
    unsigned version = device_version(device, CL_DEVICE_VERSION);
    fputs("-cl-ext=-all", f->list);
    fprintf(f->prologue,
            "#ifndef __OPENCL_VERSION__\n#define __OPENCL_VERSION__ %u\n#endif\n#undef __IMAGE_SUPPORT__\n",
            10 * version);
    if (device_number(device, CL_DEVICE_IMAGE_SUPPORT))
        fputs("#define __IMAGE_SUPPORT__ 1\n", f->prologue);
    char *profile = device_text(device, CL_DEVICE_PROFILE, NULL);
    if (profile && strcmp(profile, "EMBEDDED_PROFILE") == 0)
        fputs("#define __EMBEDDED_PROFILE__ 1\n", f->prologue);
    free(profile);

    undefine(f->prologue, assumed, COUNT_OF(assumed));
    char *extensions = offered_text(device, CL_DEVICE_EXTENSIONS, NULL);
    for (char *rest = extensions; rest;)
        add_name(f, strsep(&rest, " "), true);
    free(extensions);

    size_t size = 0;
    cl_name_version *features = version >= 30 ? (void *)offered_text(device, CL_DEVICE_OPENCL_C_FEATURES, &size) : NULL;
    if (language >= 30)
        undefine(f->prologue, assumed_features, COUNT_OF(assumed_features));
    for (size_t i = 0; i < size / sizeof *features; i++)
        add_name(f, features[i].name, language >= 30);
    free(features);
}

// Returns the text to compile, and the option that lists the device's extensions.
static bool prepare(struct bytes source, cl_device_id device, unsigned language, struct bytes *text, struct bytes *list)
{
    struct front_end f = {open_memstream(&list->data, &list->size), open_memstream(&text->data, &text->size)};
    bool done = f.list && f.prologue;
    if (done) {
        describe_device(&f, device, language);
        fputs("#line 1 \"program.cl\"\n", f.prologue);
        fputs(AFTER_MARK(source.data), f.prologue);
        done = !ferror(f.list) && !ferror(f.prologue);
    }
    done &= f.list && fclose(f.list) == 0;
    done &= f.prologue && fclose(f.prologue) == 0;
    return done;
}

static bool check_device(struct build *build, unsigned language)
{
    unsigned version = device_version(build->device, CL_DEVICE_VERSION);
    unsigned newest = device_version(build->device, CL_DEVICE_OPENCL_C_VERSION);
    if (language > version && language > newest) {
        log_add(&build->log, "-cl-std asks for OpenCL C %u.%u, but the device has OpenCL %u.%u", language / 10,
                language % 10, version / 10, version % 10);
        return false;
    }
    return true;
}

bool compile_for_device(struct bytes source, const struct build_options *options, const char *headers,
                        struct build *build)
{
    cl_device_id device = build->device;
    if (!check_device(build, options->language))
        return false;
    // OpenCL C 1.x has uniform work-groups, which the driver cannot tell from SPIR-V.
    build->flags |= options->language < 20 ? UNIFORM_GROUPS : 0;
    struct bytes list = {0};
    struct compile_job job = {.pointer_bits = has_wide_pointers(device) ? 64 : 32,
                              .spirv_minor = (unsigned)device_spirv_minor(device)};
    job.is_strict = session()->options && is_strict(session()->options) && !(options->flags & RELAXED_MATH);
    const char **words = calloc(options->compiler_count + 4, sizeof *words);
    bool done = words && prepare(source, device, options->language, &job.text, &list);
    if (done) {
        // Without -cl-std, a program is in the device's newest OpenCL C 1.x.
        if (!options->language)
            words[job.option_count++] =
                device_version(device, CL_DEVICE_OPENCL_C_VERSION) < 12 ? "-cl-std=CL1.1" : "-cl-std=CL1.2";
        words[job.option_count++] = list.data;
        if (headers) {
            words[job.option_count++] = "-I";
            words[job.option_count++] = headers;
        }
        for (size_t i = 0; i < options->compiler_count; i++)
            words[job.option_count++] = options->compiler[i];
        job.options = words;
        done = compile_cached(&job, headers, &build->module, &build->log);
    } else {
        log_add(&build->log, "out of memory");
    }
    free(job.text.data);
    free(list.data);
    free(words);
    return done;
}

// Links the builtins into a device's module, and says which options the driver is to build it with.
#include "env/options.h"
#include "layer/layer.h"

#include <stdatomic.h>
#include <stdlib.h>

static clcspv_options *options_for(const struct build *build)
{
    clcspv_options *options = clcspv_options_copy(session()->options);
    if (!options)
        return NULL;
    options->link.relaxed_math |= (build->flags & RELAXED_MATH) != 0;
    options->link.correctly_rounded_division |= (build->flags & ROUNDED_DIVISION) != 0;
    options->link.ignore_subnormals |= (build->flags & FLUSH_SUBNORMALS) != 0;
    size_t largest = 0;
    next.clGetDeviceInfo(build->device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof largest, &largest, NULL);
    if (!options->link.max_work_group_size)
        options->link.max_work_group_size = (uint32_t)largest;
    return options;
}

// The width of the module's pointers, or zero if nothing can be linked.
static unsigned find_pointer_bits(struct build *build)
{
    const struct session *s = session();
    unsigned bits = 0;
    if (s->fault) {
        log_add(&build->log, "the clcspv layer has no target:");
        log_add_text(&build->log, s->fault);
    } else if (device_spirv_minor(build->device) < 0) {
        log_add(&build->log, "the device takes no SPIR-V, so the clcspv layer cannot link its builtins in");
        if (!s->may_fall_back)
            warn("a build fails because its device takes no SPIR-V; --fallback would use the driver's own builtins");
    } else if (clcspv_module_pointer_bits(build->module.data, build->module.size, &bits, &build->log) == CLCSPV_OK &&
               !s->libraries[bits == 64]) {
        log_add(&build->log, "the target has no library for %u-bit pointers", bits);
        return 0;
    }
    return bits;
}

static struct bytes link_builtins(struct build *build, const struct choice *choice)
{
    clcspv_input input = {build->module.data, build->module.size, "the program"};
    uint32_t *words = NULL;
    size_t size = 0;
    bool resolved = clcspv_join(&input, 1, 0, &words, &size, &build->log) == CLCSPV_OK;
    clcspv_free(words);
    words = NULL;
    size_t said = build->log.length;
    // The linker's only notes are of builtins that it leaves to the driver.
    if (resolved &&
        clcspv_link(choice->library, choice->options, input.data, input.size, &words, &size, &build->log) == CLCSPV_OK)
        for (; said < build->log.length; said += strcspn(build->log.text + said, "\n") + 1)
            warn("%.*s", (int)strcspn(build->log.text + said, "\n"), build->log.text + said);
    return (struct bytes){(char *)words, words ? size : 0};
}

// Whether the link has put software in the place of + - * or /.
static bool has_software_arithmetic(struct bytes linked)
{
    static const char *const operators[] = {"OpFAdd", "OpFSub", "OpFMul", "OpFDiv"};
    clcspv_reflection *reflection = NULL;
    clcspv_reflect(linked.data, linked.size, &reflection, NULL);
    bool found = false;
    for (size_t i = 0; reflection && i < reflection->linked_builtins.count; i++)
        for (size_t k = 0; k < COUNT_OF(operators); k++)
            found |= strstr(reflection->linked_builtins.names[i], operators[k]) != NULL;
    clcspv_reflection_destroy(reflection);
    return found;
}

static void tell_of_cost(const struct build *build, struct bytes linked)
{
    static atomic_bool told;
    if (told || !has_software_arithmetic(linked) || atomic_exchange(&told, true))
        return;
    char *name = device_text(build->device, CL_DEVICE_NAME, NULL);
    tell("strict arithmetic needs software on %s, which is slow; --no-strict-arithmetic leaves + - * / to the device",
         name ? name : "this device");
    free(name);
}

// The options that loosen math stay from the driver: they have chosen the builtins, which must stay as they are.
static char *driver_options(const struct build *build, bool flushes, const char *vendor)
{
    const char *language = build->language >= 30 ? "-cl-std=CL3.0" : build->language >= 20 ? "-cl-std=CL2.0" : "";
    bool uniform = build->language >= 20 && build->flags & UNIFORM_GROUPS;
    cl_device_fp_config config = 0;
    next.clGetDeviceInfo(build->device, CL_DEVICE_SINGLE_FP_CONFIG, sizeof config, &config, NULL);
    bool rounds = build->flags & ROUNDED_DIVISION && config & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT;
    char *options = NULL;
    return asprintf(&options, "%s%s%s%s%s", language, uniform ? " -cl-uniform-work-group-size" : "",
                    rounds ? " -cl-fp32-correctly-rounded-divide-sqrt" : "", flushes ? " " FLUSH_OPTION : "",
                    vendor) < 0
               ? NULL
               : options;
}

bool link_for_device(cl_context context, struct build *build, const char *vendor, struct linked *linked)
{
    const struct session *s = session();
    unsigned bits = find_pointer_bits(build);
    if (!bits)
        return false;
    struct choice choice = {s->libraries[bits == 64], options_for(build), build->flags & FLUSH_SUBNORMALS};
    if (choice.options)
        choose_way(context, build, vendor, bits == 64, &choice);
    linked->options = choice.options ? driver_options(build, choice.flushes, vendor) : NULL;
    if (linked->options)
        linked->module = link_builtins(build, &choice);
    else
        log_add(&build->log, "out of memory");
    if (choice.options && linked->module.data && is_strict(choice.options))
        tell_of_cost(build, linked->module);
    clcspv_options_destroy(choice.options);
    return linked->module.data;
}

#include "layers/opencl/spirv/linking.h"

#include "env/options.h"
#include "layers/opencl/building/choice.h"

#include <stdatomic.h>
#include <stdlib.h>

static struct bytes link_builtins(struct build *build, struct bytes module, const struct choice *choice)
{
    uint32_t *words = NULL;
    size_t size = 0;
    size_t said = build->log.length;
    // The linker's only notes are of builtins that it leaves to the driver.
    if (clcspv_link(choice->library, choice->options, module.data, module.size, &words, &size, &build->log) ==
            CLCSPV_OK &&
        said < build->log.length)
        log_add_text(&build->losses, build->log.text + said);
    return (struct bytes){(char *)words, words ? size : 0};
}

static struct builtin_set builtins_of(struct bytes module)
{
    clcspv_reflection *reflection = NULL;
    struct builtin_set used = {0};
    clcspv_reflect(module.data, module.size, &reflection, NULL);
    for (size_t i = 0; reflection && i < reflection->builtins.count; i++)
        builtin_set_parse(&used, reflection->builtins.names[i], NULL);
    clcspv_reflection_destroy(reflection);
    return used;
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
            found |= strstr(reflection->linked_builtins.names[i], operators[k]) &&
                     !starts_with(reflection->linked_builtins.names[i], "soft_");
    clcspv_reflection_destroy(reflection);
    return found;
}

static bool needs_double(struct bytes linked)
{
    clcspv_reflection *reflection = NULL;
    clcspv_reflect(linked.data, linked.size, &reflection, NULL);
    bool found = false;
    for (size_t i = 0; reflection && i < reflection->capabilities.count; i++)
        found |= strcmp(reflection->capabilities.names[i], "Float64") == 0;
    clcspv_reflection_destroy(reflection);
    return found;
}

static void tell_of_cost(const struct build *build, const clcspv_options *options, struct bytes linked)
{
    static atomic_bool told;
    if (told || !has_software_arithmetic(linked) || atomic_exchange(&told, true))
        return;
    uint32_t sum = core_builtin(SpvOpFAdd)->number;
    struct shape floats = {KIND_FLOAT, 32, .lanes = 1};
    bool would_gain = !is_flushing(options, false) && builtin_set_has(&options->link.flushing, sum, floats);
    tell("strict arithmetic needs software on %s, which is slow; %s--no-strict-arithmetic leaves + - * / to the device",
         name_of(build->device).text,
         would_gain ? "--flush-subnormals needs less and still gives the same bits on every device, and " : "");
}

// The driver gets none of the options that loosen math, or it would loosen our builtins too.
static char *driver_options(const struct build *build, bool flushes, const char *vendor)
{
    const char *language = build->language >= 30 ? "-cl-std=CL3.0" : build->language >= 20 ? "-cl-std=CL2.0" : "";
    bool uniform = build->flags & UNIFORM_GROUPS && device_version(build->device, CL_DEVICE_VERSION) >= 20;
    bool rounds = build->flags & ROUNDED_DIVISION && rounds_division(build->device);
    char *options = NULL;
    return asprintf(&options, "%s%s%s%s%s%s", language, uniform ? " -cl-uniform-work-group-size" : "",
                    rounds ? " " ROUNDING_OPTION : "", flushes ? " " FLUSH_OPTION : "",
                    build->flags & UNOPTIMISED ? " " UNOPTIMISED_OPTION : "", vendor) < 0
               ? NULL
               : options;
}

bool link_module_for_device(cl_context context, struct build *build, struct bytes module, const char *vendor,
                            bool is_whole, struct prepared *result)
{
    if (device_spirv_minor(build->device) < 0) {
        log_add(&build->log, "the device takes no SPIR-V");
        return false;
    }
    unsigned bits = 0;
    struct choice choice = {0};
    if (read_kernel_pointer_bits(module.data, module.size, &bits, &build->log) != CLCSPV_OK ||
        !begin_choice(build, bits == 64, &choice))
        return false;
    struct builtin_set used = choice.flushes ? builtins_of(module) : (struct builtin_set){0};
    fit_to_device(&(struct circumstances){context, build->device, SPIRV_ROAD, bits == 64, vendor, &used}, &choice,
                  &build->losses);
    choice.options->hides_names = is_whole;
    choice.options->has_long = bits == 64;
    result->options = driver_options(build, choice.flushes, vendor);
    if (result->options)
        result->code = link_builtins(build, module, &choice);
    else
        log_add(&build->log, "out of memory");
    if (result->code.data && choice.options->link.lacks_double && needs_double(result->code)) {
        log_add(&build->log, "error: the program has a double, and the device has none; --soft-double does without");
        clear_bytes(&result->code);
    }
    if (result->code.data && is_strict(choice.options))
        tell_of_cost(build, choice.options, result->code);
    clcspv_options_destroy(choice.options);
    return result->code.data;
}

// Measures what targets assume of a device's arithmetic. A device's own claims are not trusted.
#include "measure/editing.h"
#include "measure/kernels.h"
#include "probe/probe.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLES = 1 << 16 };

static void replace_call(struct editor *e, const void *opcode)
{
    FOR_MODULE (inst, e->m)
        if (module_is_opencl_call(e->m, inst))
            replace_instruction(e, inst, *(const SpvOp *)opcode, WORDS(inst[1], inst[2], inst[5], inst[6]));
}

// Runs a core instruction of two operands, put in the place of a builtin of the same shape.
static void run_instruction(const struct suite *suite, SpvOp opcode, enum type type, const struct sample *samples,
                            struct outcome *outcomes)
{
    struct form form = {find_builtin("fdim"), type, 1, PRIVATE};
    bool is_vulkan = suite->device.is_vulkan;
    struct words module =
        is_vulkan ? write_shader_kernels(&form, 1) : write_spirv_kernels(&form, 1, suite->device.address_bits);
    module = edit_module(module, replace_call, &opcode);
    module = is_vulkan ? with_own_builtins(module) : module;
    cl_program program = build_spirv(&suite->device, module.items, module.count, "");
    run_samples(&suite->device, suite->queue, program, &form, samples, SAMPLES, outcomes);
    clReleaseProgram(program);
    free(module.items);
}

// Doubling a subnormal number doubles its bits.
static bool keeps_subnormals(const struct suite *suite, enum type type, struct sample *samples,
                             struct outcome *outcomes)
{
    struct random random = {suite->options.seed};
    for (int i = 0; i < SAMPLES; i++)
        samples[i] = (struct sample){{random_bits(&random) % smallest_normal(type), from_double(type, 2)}};
    run_instruction(suite, SpvOpFMul, type, samples, outcomes);
    for (int i = 0; i < SAMPLES; i++)
        if (outcomes[i].y[0] != 2 * samples[i].x[0])
            return false;
    return true;
}

// The host's division is correctly rounded, and for float still is after rounding twice.
static double division_error(const struct suite *suite, enum type type, struct sample *samples,
                             struct outcome *outcomes)
{
    struct random random = {suite->options.seed};
    int reach = formats[type].max_exponent / 2 - 1;
    for (int i = 0; i < SAMPLES; i++) {
        for (int j = 0; j < 2; j++) {
            double significand = random_between(&random, 1, 2);
            samples[i].x[j] = from_double(type, ldexp(significand, random_int(&random, -reach, reach)));
        }
    }
    run_instruction(suite, SpvOpFDiv, type, samples, outcomes);
    double worst = 0;
    for (int i = 0; i < SAMPLES; i++) {
        uint64_t wanted = from_double(type, to_double(type, samples[i].x[0]) / to_double(type, samples[i].x[1]));
        uint64_t got = outcomes[i].y[0];
        worst = fmax(worst, (double)(got > wanted ? got - wanted : wanted - got));
    }
    return worst;
}

static bool is_correctly_rounded(struct suite *suite, const char *name, enum type type)
{
    static const struct subject own = {.options = ""};
    struct row row;
    plan_forms(suite, &row, &own, find_builtin(name), type, false);
    row.rules = (struct rules){.limit = {LIMIT_NEAREST, 0.5, 0}};
    return passes(suite, &row, SAMPLES / 4, false);
}

static void measure_facts(struct probe *probe, const void *unused)
{
    (void)unused;
    struct facts *facts = &probe->facts;
    struct suite suite;
    open_suite(&suite, &probe->options);
    suite.options.types = ALL_TYPES;
    if (!suite.device.takes_spirv)
        die("%s takes no SPIR-V, so no profile can serve it", suite.device.name);
    facts->device = suite.device;
    cl_device_id id = suite.device.id;
    clGetDeviceInfo(id, CL_DRIVER_VERSION, LINE_SIZE - 1, facts->driver, NULL);
    clGetDeviceInfo(id, CL_DEVICE_IL_VERSION, LINE_SIZE - 1, facts->spirv_versions, NULL);
    clGetDeviceInfo(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof facts->max_group_size, &facts->max_group_size, NULL);
    const char *layers = suite.device.is_vulkan ? getenv("VK_INSTANCE_LAYERS") : NULL;
    if (strstr(facts->driver, "(clcspv ") || (layers && strstr(layers, "CLCSPV")))
        die("the layer hides the device's own builtins: run the probe without it");

    struct sample *samples = checked_calloc(SAMPLES, sizeof *samples);
    struct outcome *outcomes = checked_calloc(SAMPLES, sizeof *outcomes);
    for (enum type type = FLOAT; type < TYPE_COUNT && suite.device.has_type[type]; type++) {
        struct arithmetic *a = &facts->arithmetic[type];
        a->subnormals = keeps_subnormals(&suite, type, samples, outcomes);
        a->division_error = division_error(&suite, type, samples, outcomes);
        a->fused = is_correctly_rounded(&suite, "fma", type);
        a->exact_sqrt = is_correctly_rounded(&suite, "sqrt", type);
    }
    free(samples);
    free(outcomes);
}

void find_facts(struct probe *probe)
{
    char said[LINE_SIZE];
    fputs("Measuring fma, subnormals, division and square root\n", stderr);
    if (!run_child(measure_facts, probe, NULL, said))
        die("%s", said);
}

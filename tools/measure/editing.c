#include "measure/editing.h"

#include <stdlib.h>

static void run_or_die(void (*job)(struct context *, void *), void *argument)
{
    clcspv_log *log = clcspv_log_create();
    if (!log)
        die("out of memory");
    if (run_job(log, job, argument) != CLCSPV_OK)
        die_with_log(clcspv_log_text(log), "cannot work on a test kernel's module:");
    clcspv_log_destroy(log);
}

struct inspection {
    struct words module;
    void (*look)(struct context *, const struct module *, void *);
    void *argument;
};

static void run_inspection(struct context *c, void *argument)
{
    struct inspection *job = argument;
    struct module m;
    module_read_words(c, &m, job->module);
    job->look(c, &m, job->argument);
}

void inspect_module(struct words module, void (*look)(struct context *, const struct module *, void *), void *argument)
{
    run_or_die(run_inspection, &(struct inspection){module, look, argument});
}

struct editing {
    void (*edit)(struct editor *, const void *);
    const void *argument;
    unsigned address_bits; // of a new module
    struct words output;
};

static void edit_and_write(struct context *c, const struct module *m, void *argument)
{
    struct editing *job = argument;
    struct editor e;
    editor_open(&e, c, m);
    job->edit(&e, job->argument);
    struct words output = write_module(&e);
    size_t size = 0;
    export_words(c, output, &job->output.items, &size);
    job->output.count = output.count;
}

struct words edit_module(struct words module, void (*edit)(struct editor *, const void *), const void *argument)
{
    struct editing job = {.edit = edit, .argument = argument};
    inspect_module(module, edit_and_write, &job);
    free(module.items);
    return job.output;
}

static void edit_seed(struct context *c, void *argument)
{
    enum { OPENCL_SET = 1, BOUND };
    const struct editing *job = argument;
    struct editor e = {.c = c};
    struct words seed = {0};
    words_add(c, &seed, WORDS(SpvMagicNumber, SPIRV_VERSION(1, 0), 0, BOUND, 0));
    bool is_shader = job->address_bits == FOR_SHADERS;
    if (!is_shader)
        add_instruction(&e, &seed, SpvOpCapability, WORDS(SpvCapabilityAddresses));
    add_instruction(&e, &seed, SpvOpCapability, WORDS(SpvCapabilityLinkage));
    add_instruction(&e, &seed, SpvOpCapability, WORDS(is_shader ? SpvCapabilityShader : SpvCapabilityKernel));
    add_string_instruction(&e, &seed, SpvOpExtInstImport, OPENCL_SET, "OpenCL.std");
    uint32_t addressing = job->address_bits == 32 ? SpvAddressingModelPhysical32 : SpvAddressingModelPhysical64;
    add_instruction(&e, &seed, SpvOpMemoryModel,
                    WORDS(is_shader ? SpvAddressingModelLogical : addressing,
                          is_shader ? SpvMemoryModelGLSL450 : SpvMemoryModelOpenCL));
    struct module m;
    module_read_words(c, &m, seed);
    edit_and_write(c, &m, argument);
}

struct words new_module(unsigned address_bits, void (*edit)(struct editor *, const void *), const void *argument)
{
    struct editing job = {.edit = edit, .argument = argument, .address_bits = address_bits};
    run_or_die(edit_seed, &job);
    return job.output;
}

void replace_with_code(const uint32_t *inst, const struct code *code)
{
    replace_instructions(code->e, inst, inst + length_of(inst), code->words);
}

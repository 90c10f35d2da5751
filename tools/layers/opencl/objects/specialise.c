// Sets a specialisation constant by changing its default in the module, so that it survives compiling, linking and
// binaries.
#include "layers/opencl/hooks.h"
#include "layers/opencl/objects/program.h"
#include "spirv/editor.h"

#include <stdlib.h>
#include <string.h>

struct job {
    struct bytes *module;
    cl_uint id;
    size_t size;
    const void *value;
    cl_int status;
};

static cl_int set_default(struct editor *e, const uint32_t *inst, const struct job *job)
{
    struct shape type = module_shape(e->m, inst[1]);
    if (!job->value || job->size != (type.kind == KIND_BOOL ? 1U : type.bits / 8U))
        return CL_INVALID_VALUE;
    union {
        uint8_t u8;
        uint16_t u16;
        uint32_t u32;
        uint64_t u64;
    } value = {0};
    memcpy(&value, job->value, job->size);
    if (opcode_of(inst) != SpvOpSpecConstant) {
        replace_instruction(e, inst, value.u8 ? SpvOpSpecConstantTrue : SpvOpSpecConstantFalse, inst + 1, 2);
        return CL_SUCCESS;
    }
    uint64_t bits = job->size == 1 ? value.u8 : job->size == 2 ? value.u16 : job->size == 4 ? value.u32 : value.u64;
    uint32_t operands[] = {inst[1], inst[2], (uint32_t)bits, (uint32_t)(bits >> 32)};
    replace_instruction(e, inst, SpvOpSpecConstant, operands, job->size == 8 ? 4 : 3);
    return CL_SUCCESS;
}

static void specialise(struct context *c, void *argument)
{
    struct job *job = argument;
    struct module m;
    module_read(c, &m, job->module->data, job->module->size, CLCSPV_BAD_MODULE);
    struct editor e;
    editor_open(&e, c, &m);
    struct id_map chosen = {0};
    FOR_INSTRUCTIONS (inst, m.words + HEADER_WORDS, m.section_end[SECTION_GLOBALS]) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpDecorate && inst[2] == SpvDecorationSpecId && length_of(inst) > 3 && inst[3] == job->id)
            id_map_set(c, &chosen, inst[1], 1);
        for (uint32_t at = 2; opcode == SpvOpGroupDecorate && at < length_of(inst) && id_map_get(&chosen, inst[1]);
             at++)
            id_map_set(c, &chosen, inst[at], 1);
        if (opcode >= SpvOpSpecConstantTrue && opcode <= SpvOpSpecConstant && id_map_get(&chosen, inst[2]))
            job->status = set_default(&e, inst, job);
    }
    uint32_t *words = NULL;
    export_words(c, write_module(&e), &words, &job->module->size);
    free(job->module->data);
    job->module->data = (char *)words;
}

static cl_int CL_API_CALL set_specialisation_constant(cl_program shell, cl_uint id, size_t size, const void *value)
{
    struct program *program = find_program(shell);
    if (!program)
        return next.clSetProgramSpecializationConstant(shell, id, size, value);
    if (program->origin != FROM_IL)
        return CL_INVALID_PROGRAM;
    struct job job = {&program->specialised, id, size, value, CL_INVALID_SPEC_ID};
    pthread_mutex_lock(&program->lock);
    clcspv_result result = run_job(NULL, specialise, &job);
    pthread_mutex_unlock(&program->lock);
    return result == CLCSPV_OK ? job.status : CL_OUT_OF_HOST_MEMORY;
}

void hook_specialisation(cl_icd_dispatch *table)
{
    table->clSetProgramSpecializationConstant = set_specialisation_constant;
}

// Makes a shader, still to be linked, of the module of tools/layers/check/shader.cl.
#include "base/files.h"
#include "common/compute_shader.h"
#include "spirv/names.h"

#include <stdlib.h>

#define USAGE "Usage: as_shader compute|vertex|fragment IN.spv OUT.spv\n"

struct stage {
    const char *name;
    uint32_t model;
    uint32_t builtin; // the input whose first lane numbers the cases
    enum kind kind;
    uint32_t lanes;
};

static const struct stage stages[] = {
    {"compute", SpvExecutionModelGLCompute, SpvBuiltInGlobalInvocationId, KIND_INT, 3},
    {"vertex", SpvExecutionModelVertex, SpvBuiltInVertexIndex, KIND_INT, 1},
    {"fragment", SpvExecutionModelFragment, SpvBuiltInFragCoord, KIND_FLOAT, 4},
};

struct job {
    const struct stage *stage;
    struct bytes module;
};

struct variables {
    uint32_t input, buffer;
    uint32_t point_size; // only in a vertex shader, which must set it to draw points
};

static bool is_for_kernels(const uint32_t *inst)
{
    switch (opcode_of(inst)) {
    case SpvOpCapability:
        return inst[1] != SpvCapabilityFloat64 && inst[1] != SpvCapabilityInt64 && inst[1] != SpvCapabilityInt16;
    case SpvOpExtInstImport:
        return false;
    default:
        return true;
    }
}

static uint32_t emit_case(struct code *f, const struct variables *v)
{
    struct editor *e = f->e;
    if (v->point_size)
        PUT(f, SpvOpStore, v->point_size, float_constant(e, scalar_type(e, KIND_FLOAT, 32), 1));
    uint32_t type = pointee_type(definition_of(e, type_of(e, v->input)));
    uint32_t lane = emit_lane(f, EMIT(f, SpvOpLoad, type, v->input), 0);
    return shape_of(e, type).kind == KIND_FLOAT ? EMIT(f, SpvOpConvertFToU, scalar_type(e, KIND_INT, 32), lane) : lane;
}

static void define_import(struct editor *e, const struct function *import, const struct variables *v)
{
    const uint32_t *type = module_definition(e->m, import->start[4]);
    uint32_t word = scalar_type(e, KIND_INT, 32);
    struct code f;
    replace_instructions(e, import->start, import->end, (struct words){0});
    begin_helper(e, &f, import->id, "access", type[2], type + 3, import->parameter_count);
    uint32_t place = import->parameter_count ? emit_element(&f, v->buffer, word, f.parameters[0]) : 0;
    if (import->parameter_count == 2)
        PUT(&f, SpvOpStore, place, f.parameters[1]);
    end_helper(&f, !place ? emit_case(&f, v) : import->parameter_count == 1 ? EMIT(&f, SpvOpLoad, word, place) : 0);
}

// With a reserved name, a function is kept exact and given structure by the link.
static void make_shader(struct editor *e, const struct stage *stage)
{
    const struct module *m = e->m;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_DECORATIONS])
        if (is_for_kernels(inst))
            delete_instruction(e, inst);
    need_capability(e, SpvCapabilityShader);
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->section_end[SECTION_GLOBALS])
        if (opcode_of(inst) == SpvOpTypeFloat && inst[2] == 16)
            add_instruction(e, &e->added[SECTION_CAPABILITIES], SpvOpCapability, WORDS(SpvCapabilityFloat16));
    add_instruction(e, &e->added[SECTION_MEMORY_MODEL], SpvOpMemoryModel,
                    WORDS(SpvAddressingModelLogical, SpvMemoryModelGLSL450));
    struct variables v = {0};
    v.input = declare_builtin(e, SpvStorageClassInput, stage->builtin, value_type(e, stage->kind, 32, stage->lanes));
    v.buffer = declare_buffer(e, 0, scalar_type(e, KIND_INT, 32), sizeof(uint32_t));
    if (stage->model == SpvExecutionModelVertex)
        v.point_size = declare_builtin(e, SpvStorageClassOutput, SpvBuiltInPointSize, scalar_type(e, KIND_FLOAT, 32));
    FOR_FUNCTIONS (f, m) {
        const char *symbol = module_linkage_name(e->c, m, f->id, SpvLinkageTypeExport);
        if (symbol && strcmp(symbol, "shader_main") == 0)
            declare_entry(e, stage->model, f->id, "main", (uint32_t[]){v.input, v.point_size}, v.point_size ? 2 : 1);
        if (f->has_body)
            add_reserved_name(e, f->id, "check", 0);
        else
            define_import(e, f, &v);
    }
}

static void convert(struct context *c, void *argument)
{
    struct job *job = argument;
    struct module m;
    module_read(c, &m, job->module.data, job->module.size, CLCSPV_BAD_MODULE);
    struct editor e;
    editor_open(&e, c, &m);
    make_shader(&e, job->stage);
    uint32_t *output = NULL;
    export_words(c, write_module(&e), &output, &job->module.size);
    free(job->module.data);
    job->module.data = (char *)output;
}

int main(int argc, char **argv)
{
    struct job job = {0};
    for (size_t i = 0; argc == 4 && i < COUNT_OF(stages); i++)
        job.stage = strcmp(argv[1], stages[i].name) == 0 ? &stages[i] : job.stage;
    if (!job.stage) {
        fputs(USAGE, stderr);
        return 2;
    }
    clcspv_log log = {0};
    bool done = read_file(argv[2], &job.module) && run_job(&log, convert, &job) == CLCSPV_OK &&
                write_file(argv[3], job.module.data, job.module.size);
    if (log.text)
        fputs(log.text, stderr);
    else if (!done)
        perror("as_shader");
    free(log.text);
    free(job.module.data);
    return !done;
}

// Makes a compute shader, still to be linked, of the module of tools/check/shader.cl. Usage: as_shader IN.spv OUT.spv
#include "base/files.h"
#include "common/compute_shader.h"
#include "spirv/names.h"

#include <stdlib.h>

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

static void define_import(struct editor *e, const struct function *import, uint32_t invocation, uint32_t buffer)
{
    const uint32_t *type = module_definition(e->m, import->start[4]);
    uint32_t word = scalar_type(e, KIND_INT, 32);
    struct code f;
    replace_instructions(e, import->start, import->end, (struct words){0});
    begin_helper(e, &f, import->id, "access", type[2], type + 3, import->parameter_count);
    uint32_t place = import->parameter_count ? emit_element(&f, buffer, word, f.parameters[0]) : 0;
    if (import->parameter_count == 2)
        PUT(&f, SpvOpStore, place, f.parameters[1]);
    end_helper(&f, !place                         ? emit_item(&f, invocation)
                   : import->parameter_count == 1 ? EMIT(&f, SpvOpLoad, word, place)
                                                  : 0);
}

// With a reserved name, a function is kept exact and given structure by the link.
static void make_shader(struct editor *e)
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
    uint32_t invocation = declare_invocation(e);
    uint32_t buffer = declare_buffer(e, 0, scalar_type(e, KIND_INT, 32), sizeof(uint32_t));
    FOR_FUNCTIONS (f, m) {
        const char *symbol = module_linkage_name(e->c, m, f->id, SpvLinkageTypeExport);
        if (symbol && strcmp(symbol, "shader_main") == 0)
            declare_compute_entry(e, f->id, "main", invocation);
        if (f->has_body)
            add_reserved_name(e, f->id, "check", 0);
        else
            define_import(e, f, invocation, buffer);
    }
}

static void convert(struct context *c, void *argument)
{
    struct bytes *module = argument;
    struct words input = {(void *)module->data, .count = (uint32_t)(module->size / sizeof(uint32_t))};
    uint32_t *output = NULL;
    export_words(c, apply_edit(c, input, make_shader), &output, &module->size);
    free(module->data);
    module->data = (char *)output;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: as_shader IN.spv OUT.spv\n", stderr);
        return 2;
    }
    struct bytes module = {0};
    clcspv_log log = {0};
    bool done = read_file(argv[1], &module) && run_job(&log, convert, &module) == CLCSPV_OK &&
                write_file(argv[2], module.data, module.size);
    if (log.text)
        fputs(log.text, stderr);
    else if (!done)
        perror("as_shader");
    free(log.text);
    free(module.data);
    return !done;
}

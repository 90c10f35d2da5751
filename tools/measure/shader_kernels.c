// Writes the test kernels as compute shaders. They call OpenCL.std, which has every builtin; the linker takes that.
#include "common/compute_shader.h"
#include "env/glsl.h"
#include "measure/editing.h"
#include "measure/kernels.h"

struct request {
    const struct form *forms;
    size_t count;
};

static uint32_t operand_type(struct editor *e, const struct form *form, char letter)
{
    enum kind kind = letter == 'r' || letter == 'V' ? KIND_FLOAT : KIND_INT;
    return value_type(e, kind, 8 * (uint32_t)element_size(form, letter), (uint32_t)operand_lanes(form, letter));
}

static uint32_t emit_place(struct code *f, const struct form *form, uint32_t binding, char letter, uint32_t item)
{
    uint32_t type = operand_type(f->e, form, letter);
    return emit_element(f, declare_buffer(f->e, binding, type, (uint32_t)operand_size(form, letter)), type, item);
}

static void write_shader(struct editor *e, const struct form *form, uint32_t invocation)
{
    const char *arguments = form->builtin->arguments;
    const char *results = form->builtin->results;
    struct code f = {.e = e};
    uint32_t nothing = scalar_type(e, KIND_VOID, 0);
    f.id = EMIT(&f, SpvOpFunction, nothing, SpvFunctionControlMaskNone,
                shared_global(e, SpvOpTypeFunction, 0, &nothing, 1));
    uint32_t label = new_ids(e, 0, 1);
    PUT(&f, SpvOpLabel, label);
    uint32_t second = results[1] ? operand_type(e, form, results[1]) : 0;
    uint32_t held =
        second ? EMIT(&f, SpvOpVariable, pointer_type(e, SpvStorageClassFunction, second), SpvStorageClassFunction) : 0;
    uint32_t item = emit_item(&f, invocation);
    uint32_t call[2 + MAX_OPERANDS + 1] = {opencl_set(e), form->builtin->opcode};
    uint32_t count = 0;
    for (; arguments[count]; count++) {
        uint32_t place = emit_place(&f, form, count, arguments[count], item);
        call[2 + count] = EMIT(&f, SpvOpLoad, operand_type(e, form, arguments[count]), place);
    }
    call[2 + count] = held;
    uint32_t result = emit_as(&f, 0, SpvOpExtInst, operand_type(e, form, *results), call, 2 + count + (held != 0));
    PUT(&f, SpvOpStore, emit_place(&f, form, count, *results, item), result);
    if (held)
        PUT(&f, SpvOpStore, emit_place(&f, form, count + 1, results[1], item), EMIT(&f, SpvOpLoad, second, held));
    put(&f, SpvOpReturn, NULL, 0);
    end_function(&f);
    char name[NAME_SIZE];
    kernel_name(name, form);
    declare_entry(e, SpvExecutionModelGLCompute, f.id, name, &invocation, 1);
}

static void write_shaders(struct editor *e, const void *argument)
{
    const struct request *request = argument;
    // The empty module needed Linkage only for want of an entry point.
    delete_instruction(e, e->m->words + HEADER_WORDS);
    uint32_t invocation = declare_invocation(e);
    bool has_half = false;
    for (size_t i = 0; i < request->count; i++) {
        write_shader(e, &request->forms[i], invocation);
        has_half |= request->forms[i].type == HALF;
    }
    if (!has_half)
        return;
    struct words name = {0};
    words_add_string(e->c, &name, "SPV_KHR_16bit_storage");
    add_instruction(e, &e->added[SECTION_EXTENSIONS], SpvOpExtension, name.items, name.count);
    need_capability(e, SpvCapabilityStorageBuffer16BitAccess);
}

struct words write_shader_kernels(const struct form *forms, size_t count)
{
    return new_module(FOR_SHADERS, write_shaders, &(struct request){forms, count});
}

bool glsl_has(const struct form *form)
{
    return glsl_for_builtin(form->builtin->opcode, (struct shape){.bits = (uint8_t)formats[form->type].bits});
}

static void call_glsl(struct editor *e, const void *unused)
{
    (void)unused;
    FOR_MODULE (inst, e->m) {
        if (opcode_of(inst) == SpvOpExtInstImport && id_map_get(&e->m->opencl_sets, inst[1]))
            delete_instruction(e, inst);
        if (!module_is_opencl_call(e->m, inst))
            continue;
        uint32_t operands[4 + MAX_OPERANDS] = {inst[1], inst[2], glsl_set(e),
                                               glsl_for_builtin(inst[4], shape_of(e, inst[1]))};
        memcpy(operands + 4, inst + 5, (length_of(inst) - 5) * sizeof *inst);
        replace_instruction(e, inst, SpvOpExtInst, operands, length_of(inst) - 1);
    }
}

struct words with_own_builtins(struct words shaders)
{
    return edit_module(shaders, call_glsl, NULL);
}

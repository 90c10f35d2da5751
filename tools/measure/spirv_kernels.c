// Writes the test kernels as SPIR-V 1.0, so that the tools need no compiler.
#include "measure/editing.h"
#include "measure/kernels.h"

enum { MAX_BUFFERS = MAX_OPERANDS + MAX_RESULTS };

struct request {
    const struct form *forms;
    size_t count;
};

struct kernel {
    struct code f;
    const struct form *form;
    uint32_t global_id;           // the variable
    uint32_t count;               // of buffers
    uint32_t types[MAX_BUFFERS];  // of their elements
    uint32_t sizes[MAX_BUFFERS];  // the same
    uint32_t places[MAX_BUFFERS]; // pointers to the buffers, and later to the work-item's elements
};

static uint32_t operand_type(struct editor *e, const struct form *form, char letter)
{
    enum kind kind = letter == 'r' || letter == 'V' ? KIND_FLOAT : KIND_INT;
    return value_type(e, kind, 8 * (uint32_t)element_size(form, letter), (uint32_t)operand_lanes(form, letter));
}

static uint32_t new_variable(struct editor *e, uint32_t storage, uint32_t type)
{
    return new_global(e, SpvOpVariable, pointer_type(e, storage, type), &storage, 1);
}

static uint32_t local_pointer(struct code *f, uint32_t type, uint32_t index)
{
    struct editor *e = f->e;
    uint32_t length = uint_constant(e, GROUP_SIZE);
    uint32_t zero = uint_constant(e, 0);
    uint32_t word = type_of(e, zero);
    uint32_t array =
        new_variable(e, SpvStorageClassWorkgroup, shared_global(e, SpvOpTypeArray, 0, WORDS(type, length)));
    uint32_t slot = EMIT(f, SpvOpUMod, word, emit_resize(f, word, index, false), length);
    return EMIT(f, SpvOpInBoundsPtrAccessChain, pointer_type(e, SpvStorageClassWorkgroup, type), array, zero, slot);
}

// Makes the function and its entry point, up to the first label.
static void begin_kernel(struct editor *e, struct kernel *k)
{
    uint32_t signature[1 + MAX_BUFFERS] = {scalar_type(e, KIND_VOID, 0)};
    for (uint32_t i = 0; i < k->count; i++)
        signature[1 + i] = pointer_type(e, SpvStorageClassCrossWorkgroup, k->types[i]);
    uint32_t type = shared_global(e, SpvOpTypeFunction, 0, signature, 1 + k->count);
    k->f = (struct code){.e = e};
    k->f.id = EMIT(&k->f, SpvOpFunction, signature[0], SpvFunctionControlMaskNone, type);
    for (uint32_t i = 0; i < k->count; i++)
        k->places[i] = emit_as(&k->f, 0, SpvOpFunctionParameter, signature[1 + i], NULL, 0);
    uint32_t label = new_ids(e, 0, 1);
    PUT(&k->f, SpvOpLabel, label);

    char name[NAME_SIZE];
    kernel_name(name, k->form);
    struct words entry = {0};
    words_add(e->c, &entry, WORDS(SpvExecutionModelKernel, k->f.id));
    words_add_string(e->c, &entry, name);
    words_add(e->c, &entry, &k->global_id, 1);
    add_instruction(e, &e->added[SECTION_ENTRY_POINTS], SpvOpEntryPoint, entry.items, entry.count);
}

static void store_result(struct kernel *k, uint32_t buffer, uint32_t value)
{
    PUT(&k->f, SpvOpStore, k->places[buffer], value, SpvMemoryAccessAlignedMask, k->sizes[buffer]);
}

static void write_body(struct editor *e, struct kernel *k)
{
    struct code *f = &k->f;
    enum space space = k->form->space;
    uint32_t first = (uint32_t)strlen(k->form->builtin->arguments);
    uint32_t second = first + 1;
    bool two_results = second < k->count;
    uint32_t held = 0; // where the builtin leaves its second result, unless that is global
    if (two_results && (space == PRIVATE || space == GENERIC))
        held =
            EMIT(f, SpvOpVariable, pointer_type(e, SpvStorageClassFunction, k->types[second]), SpvStorageClassFunction);
    uint32_t id_type = value_type(e, KIND_INT, e->m->pointer_bits, 3);
    uint32_t index = emit_lane(f, EMIT(f, SpvOpLoad, id_type, k->global_id), 0);
    for (uint32_t i = 0; i < k->count; i++)
        k->places[i] = EMIT(f, SpvOpInBoundsPtrAccessChain, type_of(e, k->places[i]), k->places[i], index);

    uint32_t call[2 + MAX_OPERANDS + 1] = {opencl_set(e), k->form->builtin->opcode};
    for (uint32_t i = 0; i < first; i++)
        call[2 + i] = EMIT(f, SpvOpLoad, k->types[i], k->places[i], SpvMemoryAccessAlignedMask, k->sizes[i]);
    if (two_results) {
        if (space == LOCAL)
            held = local_pointer(f, k->types[second], index);
        call[2 + first] = held ? held : k->places[second];
        if (space == GENERIC)
            call[2 + first] =
                EMIT(f, SpvOpPtrCastToGeneric, pointer_type(e, SpvStorageClassGeneric, k->types[second]), held);
    }
    store_result(k, first, emit_as(f, 0, SpvOpExtInst, k->types[first], call, 2 + first + two_results));
    if (held)
        store_result(k, second, EMIT(f, SpvOpLoad, k->types[second], held));
    put(f, SpvOpReturn, NULL, 0);
}

static void write_kernel(struct editor *e, const struct form *form, uint32_t global_id)
{
    char letters[MAX_BUFFERS + 1] = "";
    append(letters, sizeof letters, "%s%s", form->builtin->arguments, form->builtin->results);
    struct kernel k = {.form = form, .global_id = global_id, .count = (uint32_t)strlen(letters)};
    for (uint32_t i = 0; i < k.count; i++) {
        k.types[i] = operand_type(e, form, letters[i]);
        k.sizes[i] = (uint32_t)operand_size(form, letters[i]);
    }
    begin_kernel(e, &k);
    write_body(e, &k);
    end_function(&k.f);
}

static uint32_t declare_global_id(struct editor *e)
{
    uint32_t id = new_variable(e, SpvStorageClassInput, value_type(e, KIND_INT, e->m->pointer_bits, 3));
    struct words *decorations = &e->added[SECTION_DECORATIONS];
    add_instruction(e, decorations, SpvOpDecorate, WORDS(id, SpvDecorationBuiltIn, SpvBuiltInGlobalInvocationId));
    add_instruction(e, decorations, SpvOpDecorate, WORDS(id, SpvDecorationConstant));
    struct words linkage = {0};
    words_add(e->c, &linkage, WORDS(id, SpvDecorationLinkageAttributes));
    words_add_string(e->c, &linkage, "__spirv_BuiltInGlobalInvocationId");
    words_add(e->c, &linkage, WORDS(SpvLinkageTypeImport));
    add_instruction(e, decorations, SpvOpDecorate, linkage.items, linkage.count);
    return id;
}

static void write_kernels(struct editor *e, const void *argument)
{
    const struct request *request = argument;
    add_instruction(e, &e->added[SECTION_SOURCE], SpvOpSource, WORDS(SpvSourceLanguageOpenCL_C, 102000));
    uint32_t global_id = declare_global_id(e);
    for (size_t i = 0; i < request->count; i++)
        write_kernel(e, &request->forms[i], global_id);
}

struct words write_spirv_kernels(const struct form *forms, size_t count, unsigned address_bits)
{
    return new_module(address_bits, write_kernels, &(struct request){forms, count});
}

// Writes the test kernels as SPIR-V 1.0, so that the tools need no compiler.
#include "measure/kernels.h"

#include <stdlib.h>
#include <string.h>

enum section { CAPABILITIES, IMPORTS, ENTRY_POINTS, ANNOTATIONS, GLOBALS, CODE, SECTION_COUNT };

struct writer {
    struct words sections[SECTION_COUNT];
    uint64_t capabilities;
    uint32_t next_id;
    uint32_t instruction_set;
    uint32_t size_type;
    uint32_t id_type;
    uint32_t global_id;
};

#define DECLARE(w, ...) declare(&(w)->sections[GLOBALS], &(w)->next_id, WORDS(__VA_ARGS__))

static void need(struct writer *w, SpvCapability capability)
{
    if (!(w->capabilities >> capability & 1))
        EMIT(&w->sections[CAPABILITIES], SpvOpCapability, capability);
    w->capabilities |= UINT64_C(1) << capability;
}

static uint32_t scalar_type(struct writer *w, bool real, uint32_t bits)
{
    // Clover has half but refuses the Float16 capability; every driver takes what the translator writes instead.
    if (bits == 16)
        need(w, real ? SpvCapabilityFloat16Buffer : SpvCapabilityInt16);
    if (bits == 64)
        need(w, real ? SpvCapabilityFloat64 : SpvCapabilityInt64);
    return real ? DECLARE(w, SpvOpTypeFloat, 0, bits) : DECLARE(w, SpvOpTypeInt, 0, bits, 0);
}

static uint32_t operand_type(struct writer *w, const struct form *form, char letter)
{
    uint32_t scalar = scalar_type(w, letter == 'r' || letter == 'V', 8 * (uint32_t)element_size(form, letter));
    uint32_t lanes = (uint32_t)operand_lanes(form, letter);
    if (lanes > 4)
        need(w, SpvCapabilityVector16);
    return lanes == 1 ? scalar : DECLARE(w, SpvOpTypeVector, 0, scalar, lanes);
}

static uint32_t pointer_type(struct writer *w, SpvStorageClass storage, uint32_t type)
{
    return DECLARE(w, SpvOpTypePointer, 0, storage, type);
}

// Adds an instruction with a result to a section, and gives its id.
static uint32_t define(struct writer *w, enum section section, SpvOp op, uint32_t type, const uint32_t *operands,
                       size_t count)
{
    struct words *list = &w->sections[section];
    size_t start = list->count;
    EMIT(list, op, type, w->next_id);
    extend_instruction(list, start, operands, count);
    return w->next_id++;
}

#define VALUE(w, op, type, ...) define(w, CODE, op, type, WORDS(__VA_ARGS__))

static uint32_t local_pointer(struct writer *w, uint32_t type, uint32_t index)
{
    uint32_t word = scalar_type(w, false, 32);
    uint32_t length = DECLARE(w, SpvOpConstant, word, 0, GROUP_SIZE);
    uint32_t zero = DECLARE(w, SpvOpConstant, word, 0, 0);
    uint32_t array = pointer_type(w, SpvStorageClassWorkgroup, DECLARE(w, SpvOpTypeArray, 0, type, length));
    uint32_t variable = define(w, GLOBALS, SpvOpVariable, array, WORDS(SpvStorageClassWorkgroup));
    uint32_t narrow = word == w->size_type ? index : VALUE(w, SpvOpUConvert, word, index);
    uint32_t slot = VALUE(w, SpvOpUMod, word, narrow, length);
    return VALUE(w, SpvOpInBoundsPtrAccessChain, pointer_type(w, SpvStorageClassWorkgroup, type), variable, zero, slot);
}

// Makes the function and its entry point, up to the first label, and gives the parameters.
static void begin_kernel(struct writer *w, const struct form *form, const uint32_t *types, size_t count,
                         uint32_t *parameters)
{
    uint32_t nothing = DECLARE(w, SpvOpTypeVoid, 0);
    uint32_t signature[3 + MAX_ARGUMENTS + MAX_RESULTS] = {SpvOpTypeFunction, 0, nothing};
    for (size_t i = 0; i < count; i++)
        signature[3 + i] = pointer_type(w, SpvStorageClassCrossWorkgroup, types[i]);
    uint32_t function_type = declare(&w->sections[GLOBALS], &w->next_id, signature, 3 + count);
    uint32_t function = VALUE(w, SpvOpFunction, nothing, SpvFunctionControlMaskNone, function_type);
    for (size_t i = 0; i < count; i++)
        parameters[i] = define(w, CODE, SpvOpFunctionParameter, signature[3 + i], NULL, 0);
    EMIT(&w->sections[CODE], SpvOpLabel, w->next_id++);

    char name[NAME_SIZE];
    kernel_name(name, form);
    struct words *entries = &w->sections[ENTRY_POINTS];
    size_t start = entries->count;
    EMIT(entries, SpvOpEntryPoint, SpvExecutionModelKernel, function);
    extend_with_string(entries, start, name);
    extend_instruction(entries, start, &w->global_id, 1);
}

static void write_kernel(struct writer *w, const struct form *form)
{
    char letters[MAX_ARGUMENTS + MAX_RESULTS + 1] = "";
    append(letters, sizeof letters, "%s%s", form->builtin->arguments, form->builtin->results);
    size_t count = strlen(letters);
    size_t first = strlen(form->builtin->arguments);
    size_t second = first + 1;
    uint32_t types[MAX_ARGUMENTS + MAX_RESULTS] = {0};
    uint32_t sizes[MAX_ARGUMENTS + MAX_RESULTS] = {0};
    uint32_t places[MAX_ARGUMENTS + MAX_RESULTS] = {0};
    for (size_t i = 0; i < count; i++) {
        types[i] = operand_type(w, form, letters[i]);
        sizes[i] = (uint32_t)operand_size(form, letters[i]);
    }
    begin_kernel(w, form, types, count, places);

    bool two_results = second < count;
    uint32_t held = 0; // where the builtin leaves its second result, unless that is global
    if (two_results && (form->space == PRIVATE || form->space == GENERIC))
        held =
            VALUE(w, SpvOpVariable, pointer_type(w, SpvStorageClassFunction, types[second]), SpvStorageClassFunction);
    uint32_t ids = VALUE(w, SpvOpLoad, w->id_type, w->global_id);
    uint32_t index = VALUE(w, SpvOpCompositeExtract, w->size_type, ids, 0);
    for (size_t i = 0; i < count; i++)
        places[i] = VALUE(w, SpvOpInBoundsPtrAccessChain, pointer_type(w, SpvStorageClassCrossWorkgroup, types[i]),
                          places[i], index);

    uint32_t call[2 + MAX_ARGUMENTS + 1] = {w->instruction_set, form->builtin->opcode};
    for (size_t i = 0; i < first; i++)
        call[2 + i] = VALUE(w, SpvOpLoad, types[i], places[i], SpvMemoryAccessAlignedMask, sizes[i]);
    if (two_results) {
        if (form->space == LOCAL)
            held = local_pointer(w, types[second], index);
        call[2 + first] = held ? held : places[second];
        if (form->space == GENERIC) {
            need(w, SpvCapabilityGenericPointer);
            uint32_t generic = pointer_type(w, SpvStorageClassGeneric, types[second]);
            call[2 + first] = VALUE(w, SpvOpPtrCastToGeneric, generic, held);
        }
    }
    struct words *code = &w->sections[CODE];
    uint32_t result = define(w, CODE, SpvOpExtInst, types[first], call, 2 + first + two_results);
    EMIT(code, SpvOpStore, places[first], result, SpvMemoryAccessAlignedMask, sizes[first]);
    if (held) {
        uint32_t value = VALUE(w, SpvOpLoad, types[second], held);
        EMIT(code, SpvOpStore, places[second], value, SpvMemoryAccessAlignedMask, sizes[second]);
    }
    EMIT(code, SpvOpReturn);
    EMIT(code, SpvOpFunctionEnd);
}

static void begin_module(struct writer *w, unsigned address_bits)
{
    need(w, SpvCapabilityAddresses);
    need(w, SpvCapabilityLinkage);
    need(w, SpvCapabilityKernel);
    struct words *imports = &w->sections[IMPORTS];
    w->instruction_set = w->next_id++;
    EMIT(imports, SpvOpExtInstImport, w->instruction_set);
    extend_with_string(imports, 0, "OpenCL.std");
    EMIT(imports, SpvOpMemoryModel, address_bits == 32 ? SpvAddressingModelPhysical32 : SpvAddressingModelPhysical64,
         SpvMemoryModelOpenCL);

    w->size_type = scalar_type(w, false, address_bits);
    w->id_type = DECLARE(w, SpvOpTypeVector, 0, w->size_type, 3);
    uint32_t input = pointer_type(w, SpvStorageClassInput, w->id_type);
    w->global_id = define(w, GLOBALS, SpvOpVariable, input, WORDS(SpvStorageClassInput));
    struct words *annotations = &w->sections[ANNOTATIONS];
    EMIT(annotations, SpvOpSource, SpvSourceLanguageOpenCL_C, 102000);
    EMIT(annotations, SpvOpDecorate, w->global_id, SpvDecorationBuiltIn, SpvBuiltInGlobalInvocationId);
    EMIT(annotations, SpvOpDecorate, w->global_id, SpvDecorationConstant);
    size_t start = annotations->count;
    EMIT(annotations, SpvOpDecorate, w->global_id, SpvDecorationLinkageAttributes);
    extend_with_string(annotations, start, "__spirv_BuiltInGlobalInvocationId");
    extend_instruction(annotations, start, WORDS(SpvLinkageTypeImport));
}

struct words write_spirv_kernels(const struct form *forms, size_t count, unsigned address_bits)
{
    struct writer w = {.next_id = 1};
    begin_module(&w, address_bits);
    for (size_t i = 0; i < count; i++)
        write_kernel(&w, &forms[i]);

    struct words module = {0};
    put_words(&module, WORDS(SpvMagicNumber, 0x10000, 0, w.next_id, 0));
    for (int i = 0; i < SECTION_COUNT; i++) {
        put_words(&module, w.sections[i].data, w.sections[i].count);
        free(w.sections[i].data);
    }
    return module;
}

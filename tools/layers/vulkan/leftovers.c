// Says which of a shader's floating-point work no link can replace, so that its results may differ between drivers.
#include "layers/vulkan/layer.h"

#include <stdatomic.h>

enum leftover { INTERPOLATION, FILTERING, DERIVATIVES, SUBGROUPS, ATOMICS, MATRICES, RAYS, LEFTOVER_COUNT };

static const char *const names[LEFTOVER_COUNT] = {
    [INTERPOLATION] = "interpolation", [FILTERING] = "filtering",
    [DERIVATIVES] = "derivatives",     [SUBGROUPS] = "subgroup sums and products",
    [ATOMICS] = "atomics on floats",   [MATRICES] = "cooperative matrices",
    [RAYS] = "ray intersections"};

// SPV_KHR_cooperative_matrix is newer than the oldest supported headers.
enum { OP_COOPERATIVE_MATRIX_MUL_ADD = 4459 };

static const struct {
    uint32_t first, last;
    enum leftover leftover;
} opcodes[] = {
    {SpvOpImageSampleImplicitLod, SpvOpImageSampleProjDrefExplicitLod, FILTERING},
    {SpvOpImageGather, SpvOpImageDrefGather, FILTERING},
    {SpvOpImageSparseSampleImplicitLod, SpvOpImageSparseSampleProjDrefExplicitLod, FILTERING},
    {SpvOpImageSparseGather, SpvOpImageSparseDrefGather, FILTERING},
    {SpvOpImageQueryLod, SpvOpImageQueryLod, DERIVATIVES},
    {SpvOpDPdx, SpvOpFwidthCoarse, DERIVATIVES},
    {SpvOpGroupNonUniformFAdd, SpvOpGroupNonUniformFAdd, SUBGROUPS},
    {SpvOpGroupNonUniformFMul, SpvOpGroupNonUniformFMul, SUBGROUPS},
    {SpvOpGroupFAdd, SpvOpGroupFAdd, SUBGROUPS},
    {SpvOpGroupFAddNonUniformAMD, SpvOpGroupFAddNonUniformAMD, SUBGROUPS},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, ATOMICS},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, ATOMICS},
    {OP_COOPERATIVE_MATRIX_MUL_ADD, OP_COOPERATIVE_MATRIX_MUL_ADD, MATRICES},
    {SpvOpCooperativeMatrixMulAddNV, SpvOpCooperativeMatrixMulAddNV, MATRICES},
    {SpvOpRayQueryProceedKHR, SpvOpRayQueryProceedKHR, RAYS},
    {SpvOpTraceRayKHR, SpvOpTraceRayKHR, RAYS},
    {SpvOpTraceNV, SpvOpTraceRayMotionNV, RAYS},
};

// Of gl_FragCoord only z and w are interpolated.
enum input { EXACT, INTERPOLATED, FRAGMENT_COORDINATES };

struct survey {
    struct context *c;
    const struct module *m;
    struct id_map flat;          // variables
    struct key_map flat_members; // a structure and an index
    struct id_map smooth;        // the types with a float that is in no flat member
    struct id_map inputs;        // a variable, or a value loaded from gl_FragCoord -> enum input
};

static bool is_flat(uint32_t decoration)
{
    return decoration == SpvDecorationFlat || decoration == SpvDecorationPerVertexKHR ||
           decoration == SpvDecorationPerPrimitiveNV || decoration == SpvDecorationExplicitInterpAMD;
}

static bool is_smooth(const struct survey *s, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpTypeVector || opcode == SpvOpTypeMatrix || opcode == SpvOpTypeArray)
        return id_map_get(&s->smooth, inst[2]);
    for (uint32_t at = 2; opcode == SpvOpTypeStruct && at < length_of(inst); at++) {
        const uint32_t member[] = {inst[1], at - 2};
        if (id_map_get(&s->smooth, inst[at]) && !key_map_get(&s->flat_members, member, sizeof member))
            return true;
    }
    return opcode == SpvOpTypeFloat || (opcode == SpvOpTypePointer && id_map_get(&s->smooth, inst[3]));
}

static enum input judge_input(const struct survey *s, uint32_t model, uint32_t id)
{
    const uint32_t *variable = module_definition(s->m, id);
    const uint32_t *builtin = module_decoration(s->m, id, SpvDecorationBuiltIn);
    if (!variable || opcode_of(variable) != SpvOpVariable || variable[3] != SpvStorageClassInput)
        return EXACT;
    if (builtin && builtin[3] == SpvBuiltInTessCoord)
        return INTERPOLATED;
    if (model != SpvExecutionModelFragment || (builtin && builtin[3] == SpvBuiltInSamplePosition))
        return EXACT;
    if (builtin && builtin[3] == SpvBuiltInFragCoord)
        return FRAGMENT_COORDINATES;
    return id_map_get(&s->smooth, variable[1]) && !id_map_get(&s->flat, id) ? INTERPOLATED : EXACT;
}

static void find_inputs(struct survey *s)
{
    const struct module *m = s->m;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_ENTRY_POINTS], m->section_end[SECTION_GLOBALS]) {
        if (opcode_of(inst) == SpvOpDecorate && is_flat(inst[2]))
            id_map_set(s->c, &s->flat, inst[1], 1);
        else if (opcode_of(inst) == SpvOpMemberDecorate && is_flat(inst[3]))
            key_map_set(s->c, &s->flat_members, inst + 1, 2 * sizeof *inst, 1);
        else if (is_smooth(s, inst))
            id_map_set(s->c, &s->smooth, inst[1], 1);
    }
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_ENTRY_POINTS]) {
        if (opcode_of(inst) != SpvOpEntryPoint)
            continue;
        for (uint32_t at = 3 + string_words(inst, 3); at < length_of(inst); at++) {
            enum input input = judge_input(s, inst[1], inst[at]);
            if (input != EXACT)
                id_map_set(s->c, &s->inputs, inst[at], input);
        }
    }
}

// Whether an instruction whose operand is gl_FragCoord takes nothing but x and y from it.
static bool takes_only_pixel(const struct survey *s, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpAccessChain || opcode == SpvOpInBoundsAccessChain) {
        const uint32_t *index = length_of(inst) == 5 ? module_definition(s->m, inst[4]) : NULL;
        return index && opcode_of(index) == SpvOpConstant && index[3] < 2;
    }
    bool takes_only = opcode == SpvOpCompositeExtract || opcode == SpvOpVectorShuffle;
    for (uint32_t at = opcode == SpvOpVectorShuffle ? 5 : 4; at < length_of(inst); at++)
        takes_only &= inst[at] < 2;
    return takes_only;
}

static bool reads_interpolated(struct survey *s, const uint32_t *inst, struct words *positions)
{
    find_id_operands(s->c, s->m, inst, positions);
    for (uint32_t i = 0; i < positions->count; i++) {
        enum input input = id_map_get(&s->inputs, inst[positions->items[i]]);
        if (input == FRAGMENT_COORDINATES && opcode_of(inst) == SpvOpLoad)
            id_map_set(s->c, &s->inputs, inst[2], FRAGMENT_COORDINATES);
        else if (input == INTERPOLATED || (input == FRAGMENT_COORDINATES && !takes_only_pixel(s, inst)))
            return true;
    }
    return false;
}

unsigned find_leftovers(struct context *c, const struct module *m)
{
    struct survey s = {c, .m = m};
    struct words positions = {0};
    unsigned found = 0;
    find_inputs(&s);
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_GLOBALS], m->end) {
        for (size_t i = 0; i < COUNT_OF(opcodes); i++)
            if (opcode_of(inst) >= opcodes[i].first && opcode_of(inst) <= opcodes[i].last)
                found |= 1U << opcodes[i].leftover;
        if (s.inputs.count && reads_interpolated(&s, inst, &positions))
            found |= 1U << INTERPOLATION;
    }
    return found;
}

const char *leftover_name(unsigned bit)
{
    return bit < LEFTOVER_COUNT ? names[bit] : NULL;
}

// The names of a set of leftovers, with commas.
static void tell_list(const char *before, unsigned leftovers)
{
    char list[LEFTOVER_COUNT * 32] = "";
    for (enum leftover i = 0; i < LEFTOVER_COUNT; i++)
        if (leftovers >> i & 1)
            snprintf(list + strlen(list), sizeof list - strlen(list), "%s%s", *list ? ", " : "", names[i]);
    if (leftovers)
        tell("%s: %s", before, list);
}

void tell_leftovers(unsigned leftovers)
{
    static atomic_uint told;
    if (settings()->is_verbose)
        tell_list("  it leaves to the driver", leftovers);
    tell_list("left to the driver, so results can differ between devices",
              leftovers & ~atomic_fetch_or(&told, leftovers));
}

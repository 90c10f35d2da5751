#include "spirv/flow.h"

// The id `to` may hold what the id of the list holds.
struct edge {
    uint32_t to;
    uint32_t next; // the index plus one of another edge from the same id
};

struct graph {
    struct context *c;
    const struct module *m;
    enum kind kind;
    LIST(struct edge) edges;
    struct id_map first; // id -> an index in `edges` plus one
    struct words pending, positions;
};

bool only_moves_bits(uint32_t opcode)
{
    return opcode == SpvOpConstantComposite || opcode == SpvOpLoad || opcode == SpvOpPhi || opcode == SpvOpSelect ||
           opcode == SpvOpCopyLogical || (opcode >= SpvOpAccessChain && opcode <= SpvOpPtrAccessChain) ||
           opcode == SpvOpInBoundsPtrAccessChain || (opcode >= SpvOpVectorExtractDynamic && opcode <= SpvOpTranspose);
}

static bool takes_part_of_value(uint32_t opcode)
{
    return opcode == SpvOpLoad || opcode == SpvOpBitcast || opcode == SpvOpVectorShuffle ||
           opcode == SpvOpCompositeExtract;
}

// Whether an instruction may change what `pointer` points to, which is in a function's own storage.
static bool may_change(const struct module *m, const uint32_t *inst, uint32_t pointer)
{
    uint32_t opcode = opcode_of(inst);
    if (opcode == SpvOpStore) {
        const uint32_t *target = module_definition(m, inst[1]);
        const uint32_t *source = module_definition(m, pointer);
        return !target || opcode_of(target) != SpvOpVariable || inst[1] == pointer ||
               (opcode_of(source) != SpvOpVariable && opcode_of(source) != SpvOpFunctionParameter);
    }
    bool has_pointer = false;
    for (uint32_t at = 5; opcode == SpvOpExtInst && at < length_of(inst); at++)
        has_pointer |= module_shape(m, module_type_of(m, inst[at])).is_pointer;
    return has_pointer || !(takes_part_of_value(opcode) || opcode == SpvOpLine || opcode == SpvOpExtInst ||
                            opcode == SpvOpAccessChain || opcode == SpvOpCompositeConstruct ||
                            (opcode >= SpvOpSNegate && opcode <= SpvOpDot));
}

static bool loads_one_value(const struct module *m, const uint32_t *first, const uint32_t *second)
{
    enum { MAX_DISTANCE = 128 }; // in words
    if (first >= second || second - first > MAX_DISTANCE ||
        module_shape(m, module_type_of(m, first[3])).storage != SpvStorageClassFunction)
        return false;
    FOR_INSTRUCTIONS (inst, first, second)
        if (may_change(m, inst, first[3]))
            return false;
    return true;
}

// Each round goes from the two values to their first operands. Clang takes a float3 out of a float4 by a shuffle that
// has the vector twice, or beside an OpUndef.
bool is_same_value(const struct module *m, uint32_t a, uint32_t b)
{
    for (int depth = 0; a != b && depth < 4; depth++) {
        const uint32_t *x = module_definition(m, a);
        const uint32_t *y = module_definition(m, b);
        if (!x || !y || x[0] != y[0] || x[1] != y[1] || !takes_part_of_value(opcode_of(x)))
            return false;
        for (uint32_t at = 4; at < length_of(x); at++)
            if (x[at] != y[at] && !(opcode_of(x) == SpvOpVectorShuffle && at == 4 && x[4] == x[3] && y[4] == y[3]))
                return false;
        if (opcode_of(x) == SpvOpLoad && !loads_one_value(m, x, y))
            return false;
        a = x[3];
        b = y[3];
    }
    return a == b;
}

static struct shape shape_of_id(const struct graph *g, uint32_t id)
{
    return module_shape(g->m, module_type_of(g->m, id));
}

static bool can_carry(const struct graph *g, uint32_t id)
{
    enum kind kind = shape_of_id(g, id).kind;
    return id && (kind == g->kind || kind == KIND_OTHER || g->kind == KIND_OTHER);
}

static void add_edge(struct graph *g, uint32_t from, uint32_t to)
{
    if (!can_carry(g, from) || !can_carry(g, to))
        return;
    *LIST_ADD(g->c, g->edges) = (struct edge){to, id_map_get(&g->first, from)};
    id_map_set(g->c, &g->first, from, g->edges.count);
}

// What is stored through one pointer may be loaded through the other. Where values of every kind are followed, an index
// is one, and must not reach the whole of a buffer.
static void add_alias(struct graph *g, uint32_t from, uint32_t to)
{
    add_edge(g, from, to);
    const uint32_t *type = module_definition(g->m, module_type_of(g->m, from));
    if (shape_of_id(g, from).is_pointer && shape_of_id(g, to).is_pointer &&
        (g->kind != KIND_OTHER || type[2] == SpvStorageClassFunction))
        add_edge(g, to, from);
}

static void add_call(struct graph *g, const uint32_t *call)
{
    const struct function *callee = module_function(g->m, call[3]);
    const uint32_t *parameter = callee ? callee->start : NULL;
    for (uint32_t at = 4; callee && at < length_of(call) && at - 4 < callee->parameter_count; at++) {
        do
            parameter += length_of(parameter);
        while (opcode_of(parameter) != SpvOpFunctionParameter);
        add_alias(g, call[at], parameter[2]);
    }
    add_alias(g, call[3], call[2]);
}

static void add_result(struct graph *g, const uint32_t *inst, enum flow_role role)
{
    uint32_t result = result_of(inst);
    if (role == FLOW_ENTERS && opcode_of(inst) == SpvOpFunctionCall) {
        add_call(g, inst);
        return;
    }
    if (role == FLOW_STARTS)
        words_add(g->c, &g->pending, &result, 1);
    find_id_operands(g->c, g->m, inst, &g->positions);
    for (uint32_t i = 0; role != FLOW_STOPS && i < g->positions.count; i++) {
        uint32_t operand = inst[g->positions.items[i]];
        if (module_function(g->m, operand) || (role == FLOW_PASSES_LOCALS && module_is_global(g->m, operand)))
            continue;
        if (role == FLOW_PASSES || role == FLOW_PASSES_LOCALS)
            add_alias(g, operand, result);
        else if (shape_of_id(g, operand).is_pointer)
            words_add(g->c, &g->pending, &operand, 1);
    }
}

struct id_map follow_values(struct context *c, const struct module *m, enum kind kind, flow_judge *judge, void *data)
{
    struct graph g = {c, m, .kind = kind};
    const struct function *function = NULL;
    FOR_INSTRUCTIONS (inst, m->section_end[SECTION_DECORATIONS], m->end) {
        uint32_t opcode = opcode_of(inst);
        const struct grammar_instruction *known = grammar_find(&core_grammar, opcode);
        if (opcode == SpvOpFunction)
            function = module_function(m, inst[2]);
        else if (opcode == SpvOpStore ? judge(data, function, inst) != FLOW_STOPS
                                      : opcode == SpvOpCopyMemory || opcode == SpvOpCopyMemorySized)
            add_alias(&g, inst[2], inst[1]);
        else if (opcode == SpvOpReturnValue && function)
            add_alias(&g, inst[1], function->id);
        else if (known && known->has_type)
            add_result(&g, inst, judge(data, function, inst));
        else if (!known && length_of(inst) > 2 && module_definition(m, inst[2]) == inst)
            words_add(c, &g.pending, inst + 2, 1);
    }
    struct id_map reached = {0};
    while (g.pending.count) {
        uint32_t id = g.pending.items[--g.pending.count];
        if (!can_carry(&g, id) || id_map_get(&reached, id))
            continue;
        id_map_set(c, &reached, id, 1);
        for (uint32_t i = id_map_get(&g.first, id); i; i = g.edges.items[i - 1].next)
            words_add(c, &g.pending, &g.edges.items[i - 1].to, 1);
    }
    return reached;
}

// Keeps the subnormals of a program's own arithmetic on a device that flushes them. The device's instructions work out
// a whole expression, a few tests show that nothing was flushed, and one rare path works it out again in software:
//
//   y = a * b + c    becomes    p = a * b; y = p + c;
//                               if (!(|p| > 2^-126 && |y| > 2^-100)) y = __clc_OpFAdd(__clc_OpFMul(a, b), c);
//
// An exact zero takes the rare path too. The library's operators test their operands, so they are not slow for a zero.
#include "passes/builtins/controls.h"
#include "passes/builtins/doubts.h"
#include "passes/builtins/lower.h"
#include "passes/builtins/subnormals.h"
#include "spirv/flow.h"

// One failed test sends all the steps to software, so an expression is kept short.
enum { MAX_STEPS = 16, MAX_VALUES = 4 * MAX_STEPS, SEVERAL = UINT32_MAX };

// Instructions of one block, of which only the first has a result that is used elsewhere. The others come before it.
struct expression {
    const uint32_t *steps[MAX_STEPS]; // from the last to run to the first
    uint32_t count;
};

struct search {
    struct linker *l;
    struct modifiers modifiers;
    struct id_map uses;   // id -> the number of its uses that are in no step
    struct id_map owners; // id -> the expression whose steps use it, as an index plus one, or SEVERAL
    LIST(struct expression) expressions;
    struct words positions;
};

// The function that stands for one expression. Values are numbered: the operands, and then the steps in their order.
struct writer {
    struct linker *l;
    const struct expression *expression;
    struct code f;
    uint32_t sources[MAX_VALUES]; // the user's ids
    uint32_t operand_count, count;
};

static uint32_t first_operand(const uint32_t *step)
{
    return opcode_of(step) == SpvOpExtInst ? 5 : 3;
}

static uint32_t end_of_operands(const uint32_t *step)
{
    return opcode_of(step) == SpvOpCompositeExtract ? 4 : length_of(step);
}

static bool only_passes(const uint32_t *step)
{
    return opcode_of(step) == SpvOpFNegate || opcode_of(step) == SpvOpCompositeExtract;
}

static bool is_comparison(const uint32_t *step)
{
    return opcode_of(step) >= SpvOpFOrdEqual && opcode_of(step) <= SpvOpFUnordGreaterThanEqual;
}

// Whether an instruction's types are those that the specification gives it.
static bool has_its_types(const struct linker *l, const uint32_t *inst)
{
    uint32_t first = first_operand(inst);
    uint32_t count = first == 5 ? 3 : only_passes(inst) ? 1 : 2;
    if (length_of(inst) != first + count + (opcode_of(inst) == SpvOpCompositeExtract))
        return false;
    uint32_t type = type_of(l->e, inst[first]);
    struct shape s = shape_of(l->e, type);
    for (uint32_t i = 1; i < count; i++)
        if (type_of(l->e, inst[first + i]) != type)
            return false;
    bool gives_lane = opcode_of(inst) == SpvOpDot || opcode_of(inst) == SpvOpCompositeExtract;
    return is_of_kind(s, KIND_FLOAT) && s.bits > 16 &&
           (is_comparison(inst) || inst[1] == (gives_lane ? element_type(l->e, type) : type));
}

// The builtin of an instruction that may be a step, or else NULL.
static const struct builtin_row *row_of_step(const struct linker *l, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    bool is_strict = l->options->strict_arithmetic;
    if (module_is_opencl_call(l->user, inst)
            ? inst[4] == OpenCLstd_Fma
            : is_strict && module_is_glsl_call(l->user, inst) && inst[4] == GLSLstd450Fma)
        return extended_builtin(OpenCLstd_Fma);
    bool is_operator = opcode == SpvOpFAdd || opcode == SpvOpFSub || opcode == SpvOpFMul || is_comparison(inst);
    return opcode == SpvOpDot || (is_operator && is_strict) ? core_builtin(opcode) : NULL;
}

// Whether the instruction must keep subnormals, and the device's own is right but for those.
static bool needs_test(const struct search *s, const uint32_t *inst)
{
    struct linker *l = s->l;
    const struct builtin_row *row = row_of_step(l, inst);
    struct request r = {0};
    struct call call = {0};
    if (!row || !has_its_types(l, inst) || module_decoration(l->user, inst[2], SpvDecorationFPRoundingMode))
        return false;
    l->current = inst;
    const uint32_t *as_builtin =
        first_operand(inst) == 5 ? extended_instruction(l, row->number, inst[1], inst + 5, 3) : inst;
    decode_instruction(l, as_builtin, s->modifiers, &r, &call);
    struct shape type = shape_of(l->e, r.types[0]);
    bool is_own = row->is_operator || module_is_glsl_call(l->user, inst);
    if ((is_own && type.bits == 32 && flushes_in(l, s->modifiers.function)) || r.relaxed ||
        (row->is_operator && l->options->ignore_subnormals) || stays(l, &r, s->modifiers) ||
        breaks_controls(l, &r, l->in_force) || (l->options->soft_double && type.bits == 64))
        return false;
    // The library compares with zero by bits, which is as cheap as a test.
    for (uint32_t at = 3; is_comparison(inst) && at < 5; at++) {
        struct doubtful operand = doubtful_operand(l, inst[at], inst[at], true);
        if (operand.doubt == NO_DOUBT && operand.least == NO_DOUBT)
            return false;
    }
    if (r.opcode != SpvOpDot)
        return is_right_when_normal(l, row->number, type);
    // Only strict arithmetic hides the program's constants from an optimiser that folds.
    uint32_t product = core_builtin(SpvOpFMul)->number;
    return l->options->strict_arithmetic && is_right_when_normal(l, product, type) &&
           !builtin_set_has(&l->options->exact, product, type);
}

static void add_step(struct search *s, uint32_t owner, const uint32_t *step)
{
    struct expression *expression = &s->expressions.items[owner - 1];
    expression->steps[expression->count++] = step;
    for (uint32_t at = first_operand(step); at < end_of_operands(step); at++) {
        uint32_t known = id_map_get(&s->owners, step[at]);
        id_map_set(s->l->c, &s->owners, step[at], known && known != owner ? SEVERAL : owner);
        id_map_set(s->l->c, &s->uses, step[at], id_map_get(&s->uses, step[at]) - 1);
    }
}

// Going backwards, an instruction joins the expression that has all the uses of its result, or else starts another.
static void find_expressions(struct search *s, const struct function *f)
{
    struct context *c = s->l->c;
    LIST(const uint32_t *) instructions = {0};
    bool knows_uses = true;
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        *LIST_ADD(c, instructions) = inst;
        knows_uses &= find_every_id_operand(c, s->l->user, inst, &s->positions);
        for (uint32_t i = 0; i < s->positions.count; i++)
            id_map_set(c, &s->uses, inst[s->positions.items[i]], id_map_get(&s->uses, inst[s->positions.items[i]]) + 1);
    }
    uint32_t in_later_blocks = 0;
    while (instructions.count) {
        const uint32_t *inst = instructions.items[--instructions.count];
        in_later_blocks = opcode_of(inst) == SpvOpLabel ? s->expressions.count : in_later_blocks;
        bool is_tested = needs_test(s, inst);
        if (!is_tested && !(only_passes(inst) && has_its_types(s->l, inst)))
            continue;
        uint32_t owner = id_map_get(&s->owners, inst[2]);
        if (knows_uses && !id_map_get(&s->uses, inst[2]) && owner > in_later_blocks && owner != SEVERAL &&
            s->expressions.items[owner - 1].count < MAX_STEPS) {
            add_step(s, owner, inst);
        } else if (is_tested) {
            *LIST_ADD(c, s->expressions) = (struct expression){0};
            add_step(s, s->expressions.count, inst);
        }
    }
}

// The number of a value, or `w->count` if it has none.
static uint32_t number_of(const struct writer *w, uint32_t source)
{
    uint32_t number = 0;
    while (number < w->count && w->sources[number] != source)
        number++;
    return number;
}

static bool is_step(const struct expression *expression, uint32_t id)
{
    for (uint32_t i = 0; i < expression->count; i++)
        if (expression->steps[i][2] == id)
            return true;
    return false;
}

static void number_values(struct writer *w)
{
    const struct expression *expression = w->expression;
    for (uint32_t i = expression->count; i--;) {
        const uint32_t *step = expression->steps[i];
        for (uint32_t at = first_operand(step); at < end_of_operands(step); at++) {
            const uint32_t *definition = module_definition(w->l->user, step[at]);
            if (is_step(expression, step[at]) && definition >= step)
                module_fail(w->l->c, w->l->user, step, "a value is used before its definition");
            if (!is_step(expression, step[at]) && number_of(w, step[at]) == w->count)
                w->sources[w->count++] = step[at];
        }
    }
    w->operand_count = w->count;
    for (uint32_t i = expression->count; i--;)
        w->sources[w->count++] = expression->steps[i][2];
}

static struct doubtful emit_tested(const struct writer *w, struct tester *t, const uint32_t *step,
                                   struct doubtful *values)
{
    struct doubtful *x[3] = {values, values, values};
    for (uint32_t at = first_operand(step); at < end_of_operands(step); at++)
        x[at - first_operand(step)] = &values[number_of(w, step[at])];
    uint32_t opcode = opcode_of(step);
    if (opcode == SpvOpExtInst)
        return tested_fma(t, x[0], x[1], x[2]);
    if (opcode == SpvOpFAdd || opcode == SpvOpFSub)
        return tested_sum(t, opcode, x[0], x[1]);
    if (opcode == SpvOpFMul || opcode == SpvOpDot)
        return (opcode == SpvOpDot ? tested_dot : tested_product)(
            t, x[0], is_same_value(w->l->user, step[3], step[4]) ? x[0] : x[1]);
    if (is_comparison(step))
        return (struct doubtful){tested_comparison(t, opcode, step[1], x[0], x[1]), .doubt = NO_DOUBT};
    // A device's negation may flush.
    struct doubtful passed = *x[0];
    const uint32_t inst[] = {step[0], step[1], 0, passed.id, step[length_of(step) - 1]};
    passed.id = emit_lowered(w->l, t->f, inst, (struct modifiers){0});
    return passed;
}

// `ids` has the operands, and takes the steps' results.
static uint32_t emit_in_software(struct writer *w, uint32_t *ids)
{
    for (uint32_t i = w->operand_count; i < w->count; i++) {
        const uint32_t *step = w->expression->steps[w->count - 1 - i];
        uint32_t inst[8] = {0};
        memcpy(inst, step, length_of(step) * sizeof *step);
        inst[2] = 0;
        for (uint32_t at = first_operand(step); at < end_of_operands(step); at++)
            inst[at] = ids[number_of(w, step[at])];
        inst[4] = opcode_of(step) == SpvOpExtInst ? OpenCLstd_Fma : inst[4];
        ids[i] = emit_lowered(w->l, &w->f, inst, (struct modifiers){0});
    }
    return ids[w->count - 1];
}

static uint32_t write_function(struct writer *w, uint32_t function)
{
    struct linker *l = w->l;
    struct code *f = &w->f;
    uint32_t signature[1 + MAX_VALUES] = {w->expression->steps[0][1]};
    for (uint32_t i = 0; i < w->operand_count; i++)
        signature[1 + i] = type_of(l->e, w->sources[i]);
    begin_function(l->e, f, 0, shared_global(l->e, SpvOpTypeFunction, 0, signature, 1 + w->operand_count),
                   SpvFunctionControlInlineMask, DEVICE_PREFIX "expression", *signature);
    uint32_t ids[MAX_VALUES] = {0};
    struct doubtful values[MAX_VALUES] = {0};
    for (uint32_t i = 0; i < w->operand_count; i++) {
        ids[i] = emit_as(f, 0, SpvOpFunctionParameter, signature[1 + i], NULL, 0);
        bool is_flushed =
            flushes_in(l, function) && is_float(l, signature[1 + i]) && !may_be_subnormal(l, w->sources[i]);
        values[i] = doubtful_operand(l, ids[i], w->sources[i], !is_flushed);
    }
    uint32_t first = new_ids(l->e, 0, 3);
    uint32_t rare = first + 1;
    uint32_t last = first + 2;
    PUT(f, SpvOpLabel, first);
    struct tester t = {l, .f = f};
    for (uint32_t i = w->operand_count; i < w->count; i++)
        values[i] = emit_tested(w, &t, w->expression->steps[w->count - 1 - i], values);
    struct doubtful *result = &values[w->count - 1];
    if (result->doubt != NO_DOUBT)
        remove_doubt(&t, result);
    uint32_t verdict = emit_verdict(&t);
    if (!verdict)
        return end_helper(f, result->id);

    if (l->user->is_shader)
        PUT(f, SpvOpSelectionMerge, last, SpvSelectionControlDontFlattenMask);
    PUT(f, SpvOpBranchConditional, verdict, last, rare);
    PUT(f, SpvOpLabel, rare);
    uint32_t again = emit_in_software(w, ids);
    PUT(f, SpvOpBranch, last);
    PUT(f, SpvOpLabel, last);
    return end_helper(f, EMIT(f, SpvOpPhi, *signature, result->id, first, again, rare));
}

static void replace_expression(struct linker *l, const struct expression *expression, uint32_t function)
{
    struct writer w = {l, .expression = expression};
    const uint32_t *root = expression->steps[0];
    l->current = root;
    number_values(&w);
    struct code call = {.e = l->e, .id = function};
    emit_call(&call, root[2], root[1], write_function(&w, function), w.sources, w.operand_count);
    replace_instructions(l->e, root, root + length_of(root), call.words);
    drop_arithmetic_decorations(l->e, root[2]);
    for (uint32_t i = 1; i < expression->count; i++) {
        delete_instruction(l->e, expression->steps[i]);
        drop_annotations(l->e, expression->steps[i][2]);
    }
}

void test_expressions(struct linker *l, const struct function *f)
{
    const struct link_options *o = l->options;
    if (library_assumes(l->library, "subnormals") || memcmp(&o->normal, &o->exact, sizeof o->normal) == 0)
        return;
    struct search s = {l, .modifiers.function = f->id};
    find_expressions(&s, f);
    for (uint32_t i = s.expressions.count; i--;)
        replace_expression(l, &s.expressions.items[i], f->id);
}

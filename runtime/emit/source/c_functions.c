// A function's statements: one for each instruction, with a label for each block.
#include "emit/source/c.h"

struct body {
    const struct c_printer *p;
    struct id_map used; // the ids that a printed statement names
    uint32_t block;
    unsigned traits;
    bool has_branches;
};

// Finds the ids that are read, since a compiler would warn of a variable for any other.
static void survey(struct body *b, const struct function *f)
{
    const struct c_printer *p = b->p;
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        uint32_t op = opcode_of(inst);
        b->has_branches |= op == SpvOpBranch || op == SpvOpBranchConditional;
        b->traits |= op == SpvOpFAdd || op == SpvOpFSub ? HAS_SUM : 0;
        if (op == SpvOpFunctionCall)
            b->traits |= is_any_lane_function(p, inst[3]) ? HAS_RARE_PATH : id_map_get(&p->traits, inst[3]);
        find_id_operands(p->c, p->m, inst, &positions);
        for (uint32_t i = 0; op != SpvOpLoopMerge && i < positions.count; i++)
            if (op != SpvOpPhi || i % 2 == 0)
                id_map_set(p->c, &b->used, inst[positions.items[i]], 1);
    }
}

// Declares a variable and then assigns to it, since C++ lets no goto jump over a declaration with an initialiser.
static void define(const struct body *b, uint32_t id, const char *value)
{
    const struct c_printer *p = b->p;
    if (!id_map_get(&b->used, id))
        add_text(p->out, "    (void)(%s);\n", value);
    else if (b->has_branches)
        add_text(p->out, "    %s _v%u; _v%u = %s;\n", c_type(p, c_shape(p, id), false), id, id, value);
    else
        add_text(p->out, "    %s _v%u = %s;\n", c_type(p, c_shape(p, id), false), id, value);
}

// Each OpPhi has a second variable for its next value. This sets those variables before a branch to the block `label`.
static void set_phis(const struct body *b, uint32_t label)
{
    const struct c_printer *p = b->p;
    const uint32_t *inst = module_definition(p->m, label);
    for (inst += length_of(inst); opcode_of(inst) == SpvOpPhi; inst += length_of(inst))
        for (uint32_t at = 3; at + 1 < length_of(inst); at += 2)
            if (inst[at + 1] == b->block)
                add_text(p->out, "    _n%u = %s;\n", inst[2], c_operand(p, inst[at]));
}

static void print_value(const struct body *b, const uint32_t *inst)
{
    const struct c_printer *p = b->p;
    struct shape pointee = module_shape(p->m, inst[1]);
    pointee.is_pointer = false;
    switch (opcode_of(inst)) {
    case SpvOpVariable:
        add_text(p->out, "    %s _v%u[1];\n", c_type(p, pointee, false), inst[2]);
        break;
    case SpvOpPhi:
        define(b, inst[2], TEXT(p, "_n%u", inst[2]));
        break;
    case SpvOpCompositeInsert:
        define(b, inst[2], c_operand(p, inst[4]));
        if (id_map_get(&b->used, inst[2]))
            add_text(p->out, "    _v%u._s[%u] = %s;\n", inst[2], inst[5], c_operand(p, inst[3]));
        break;
    default:
        define(b, inst[2], c_expression(p, inst));
    }
}

static void print_statement(struct body *b, const uint32_t *inst)
{
    const struct c_printer *p = b->p;
    switch (opcode_of(inst)) {
    case SpvOpFunction:
    case SpvOpFunctionParameter:
    case SpvOpFunctionEnd:
    case SpvOpLoopMerge:
    case SpvOpUndef:
        break;
    case SpvOpLabel:
        b->block = inst[1];
        if (id_map_get(&b->used, inst[1]))
            add_text(p->out, "_b%u:;\n", inst[1]);
        break;
    case SpvOpBranch:
        set_phis(b, inst[1]);
        add_text(p->out, "    goto _b%u;\n", inst[1]);
        break;
    case SpvOpBranchConditional:
        set_phis(b, inst[2]);
        set_phis(b, inst[3]);
        add_text(p->out, "    if (%s) goto _b%u; else goto _b%u;\n", c_operand(p, inst[1]), inst[2], inst[3]);
        break;
    case SpvOpReturn:
        add_text(p->out, "    return;\n");
        break;
    case SpvOpReturnValue:
        add_text(p->out, "    return %s;\n", c_operand(p, inst[1]));
        break;
    case SpvOpStore:
        add_text(p->out, "    *%s = %s;\n", c_operand(p, inst[1]), c_operand(p, inst[2]));
        break;
    default:
        if (!result_of(inst))
            fail(p->c, CLCSPV_UNSUPPORTED, "the library's %s cannot be written as C", opcode_name(opcode_of(inst)));
        print_value(b, inst);
    }
}

static void print_head(const struct body *b, const struct function *f)
{
    const struct c_printer *p = b->p;
    struct shape result = module_shape(p->m, f->start[1]);
    const char *called = p->has_short_rare_paths ? "RARE_PATH" : "CALLED";
    add_text(p->out, "__CLC_%s %s %s(", f->start[3] & SpvFunctionControlDontInlineMask ? called : "INLINE",
             result.kind == KIND_VOID ? "void" : c_type(p, result, false), c_function_name(p, f->id));
    const char *separator = "";
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) != SpvOpFunctionParameter)
            continue;
        add_text(p->out, "%s%s _v%u", separator, c_type(p, c_shape(p, inst[2]), false), inst[2]);
        separator = ", ";
    }
    add_text(p->out, "%s)\n", b->traits & HAS_RARE_PATH ? ", __clc_bool *_due" : "");
}

void print_c_function(struct c_printer *p, const struct function *f)
{
    if (is_any_lane_function(p, f->id))
        return;
    struct body b = {.p = p};
    survey(&b, f);
    id_map_set(p->c, &p->traits, f->id, b.traits);
    print_head(&b, f);
    add_text(p->out, "{\n");
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) == SpvOpPhi)
            add_text(p->out, "    %s _n%u;\n", c_type(p, c_shape(p, inst[2]), false), inst[2]);
        if (opcode_of(inst) == SpvOpFunctionParameter && !id_map_get(&b.used, inst[2]))
            add_text(p->out, "    (void)_v%u;\n", inst[2]);
    }
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        print_statement(&b, inst);
    add_text(p->out, "}\n");
}

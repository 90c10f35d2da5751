// A function's statements: one for each instruction, with a label for each block.
#include "emit/source/opencl.h"

struct body {
    const struct printer *p;
    const struct function *f;
    struct id_map used; // the ids that a printed statement names
    uint32_t block;
    bool has_branches;
};

// Finds the ids that are read, since a compiler would warn of a variable for any other.
static void find_used(struct body *b)
{
    const struct printer *p = b->p;
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, b->f->start, b->f->end) {
        b->has_branches |= opcode_of(inst) == SpvOpBranch || opcode_of(inst) == SpvOpBranchConditional;
        find_id_operands(p->c, p->m, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++)
            if (opcode_of(inst) != SpvOpPhi || i % 2 == 0)
                id_map_set(p->c, &b->used, inst[positions.items[i]], 1);
    }
}

// Declares a variable and then assigns to it, since C++ lets no goto jump over a declaration with an initialiser.
static void define(const struct body *b, uint32_t id, const char *value)
{
    const struct printer *p = b->p;
    const char *type = type_name(p, shape_of_value(p, id), false);
    if (!id_map_get(&b->used, id))
        add_text(p->out, "    (void)(%s);\n", value);
    else if (b->has_branches)
        add_text(p->out, "    %s _%u; _%u = %s;\n", type, id, id, value);
    else
        add_text(p->out, "    %s _%u = %s;\n", type, id, value);
}

// Each OpPhi has a second variable for its next value. This sets those variables before a branch to the block `label`.
static void set_phis(const struct body *b, uint32_t label)
{
    const struct printer *p = b->p;
    const uint32_t *inst = module_definition(p->m, label);
    for (inst += length_of(inst); opcode_of(inst) == SpvOpPhi; inst += length_of(inst))
        for (uint32_t at = 3; at + 1 < length_of(inst); at += 2)
            if (inst[at + 1] == b->block)
                add_text(p->out, "    _%u_next = %s;\n", inst[2], operand(p, inst[at]));
}

// Prints a load or a store. A pointer that comes from a cast may point to another type, and may be aligned only for one
// element.
static void access(const struct body *b, uint32_t pointer, const char *before, const char *after)
{
    const struct printer *p = b->p;
    uint32_t origin = opcode_of(module_definition(p->m, pointer));
    struct shape s = shape_of_value(p, pointer);
    if (origin == SpvOpVariable || origin == SpvOpFunctionParameter)
        add_text(p->out, "    %s*%s%s;\n", before, operand(p, pointer), after);
    else
        add_text(p->out, "    { typedef %s __attribute__((__may_alias__, __aligned__(%u))) _0; %s*(%s _0*)%s%s; }\n",
                 value_type_name(p, s, false), s.bits / 8U, before, space_name(s.storage), operand(p, pointer), after);
}

// Intel's CPU runtime 2026.2 loses all but the first lane of a vector that is stored into a local array of scalars, so
// such a store goes lane by lane (test_a_vector_of_halves_reaches_a_local_array_whole).
static void print_store(const struct body *b, uint32_t pointer, uint32_t value)
{
    const struct printer *p = b->p;
    struct shape s = shape_of_value(p, pointer);
    if (s.lanes == 1 || (s.storage != SpvStorageClassWorkgroup && s.storage != SpvStorageClassGeneric)) {
        access(b, pointer, "", TEXT(p, " = %s", operand(p, value)));
        return;
    }
    struct shape lane = s;
    lane.lanes = 1;
    add_text(p->out, "    { typedef %s __attribute__((__may_alias__)) _0;", value_type_name(p, lane, false));
    for (unsigned i = 0; i < s.lanes; i++)
        add_text(p->out, " ((%s _0*)%s)[%u] = (%s).s%x;", space_name(s.storage), operand(p, pointer), i,
                 operand(p, value), i);
    add_text(p->out, " }\n");
}

static void print_value(const struct body *b, const uint32_t *inst)
{
    const struct printer *p = b->p;
    struct shape s = module_shape(p->m, inst[1]);
    switch (opcode_of(inst)) {
    case SpvOpVariable:
        add_text(p->out, "    %s _%u[1];\n", value_type_name(p, s, false), inst[2]);
        break;
    case SpvOpPhi:
        define(b, inst[2], TEXT(p, "_%u_next", inst[2]));
        break;
    case SpvOpLoad:
        // The only builtin variable is WorkDim, from which passes/hiding/ makes a zero that the optimiser cannot know.
        if (module_decoration(p->m, inst[3], SpvDecorationBuiltIn)) {
            define(b, inst[2], "get_work_dim()");
            break;
        }
        add_text(p->out, "    %s _%u;\n", type_name(p, s, false), inst[2]);
        access(b, inst[3], TEXT(p, "_%u = ", inst[2]), "");
        break;
    case SpvOpCompositeInsert:
        define(b, inst[2], operand(p, inst[4]));
        add_text(p->out, "    _%u.s%x = %s%s;\n", inst[2], inst[5], s.kind == KIND_BOOL ? "-" : "",
                 operand(p, inst[3]));
        break;
    default:
        define(b, inst[2], expression(p, inst));
    }
}

static void print_statement(struct body *b, const uint32_t *inst)
{
    const struct printer *p = b->p;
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
            add_text(p->out, "_%u:;\n", inst[1]);
        break;
    case SpvOpBranch:
        set_phis(b, inst[1]);
        add_text(p->out, "    goto _%u;\n", inst[1]);
        break;
    case SpvOpBranchConditional:
        set_phis(b, inst[2]);
        set_phis(b, inst[3]);
        add_text(p->out, "    if (%s) goto _%u; else goto _%u;\n", operand(p, inst[1]), inst[2], inst[3]);
        break;
    case SpvOpReturn:
        add_text(p->out, "    return;\n");
        break;
    case SpvOpReturnValue:
        add_text(p->out, "    return %s;\n", operand(p, inst[1]));
        break;
    case SpvOpStore:
        print_store(b, inst[1], inst[2]);
        break;
    default:
        if (!result_of(inst))
            fail(p->c, CLCSPV_UNSUPPORTED, "the library's %s cannot be written as OpenCL C",
                 opcode_name(opcode_of(inst)));
        if (id_map_get(&b->used, result_of(inst)) || opcode_of(inst) != SpvOpCompositeInsert)
            print_value(b, inst);
    }
}

void print_function(const struct printer *p, const struct function *f)
{
    struct body b = {p, .f = f};
    find_used(&b);
    uint32_t control = f->start[3];
    add_text(p->out, "__attribute__((__internal_linkage__, __unused__%s)) %s %s(",
             control & SpvFunctionControlDontInlineMask ? ", __noinline__"
             : control & SpvFunctionControlInlineMask   ? ", __always_inline__"
                                                        : "",
             type_name(p, module_shape(p->m, f->start[1]), false), module_name(p->c, p->m, f->id));
    const char *separator = "";
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) != SpvOpFunctionParameter)
            continue;
        add_text(p->out, "%s%s _%u%s", separator, type_name(p, module_shape(p->m, inst[1]), false), inst[2],
                 id_map_get(&b.used, inst[2]) ? "" : " __attribute__((__unused__))");
        separator = ", ";
    }
    add_text(p->out, "%s)\n{\n#pragma OPENCL FP_CONTRACT OFF\n", f->parameter_count ? "" : "void");
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        if (opcode_of(inst) == SpvOpPhi)
            add_text(p->out, "    %s _%u_next;\n", type_name(p, module_shape(p->m, inst[1]), false), inst[2]);
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        print_statement(&b, inst);
    add_text(p->out, "}\n");
}

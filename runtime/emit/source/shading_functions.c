// Prints a function, with one statement for each instruction. passes/structure.c has left only two kinds of control
// flow: a selection, and a loop.
#include "emit/source/shading.h"

enum { INDENT = 4 };

struct body {
    const struct shading *p;
    struct id_map ends_if; // label
    int depth;
    bool opens_if; // the next conditional branch does
};

static void print_line(const struct body *b, const char *text)
{
    add_text(b->p->out, "%*s%s\n", INDENT * b->depth, "", text);
}

static void print_value(const struct body *b, const uint32_t *inst)
{
    const struct shading *p = b->p;
    struct shape s = module_shape(p->m, inst[1]);
    if (is_array(p, inst[1]))
        return;
    if (s.kind == KIND_VOID) {
        print_line(b, TEXT(p, "%s;", shading_expression(p, inst)));
        return;
    }
    // An OpVariable is initialised, since compilers warn of a variable that they cannot see is set.
    const char *value = opcode_of(inst) != SpvOpVariable
                            ? shading_expression(p, inst)
                            : TEXT(p, p->is_hlsl ? "(%s)0" : "%s(0)", shading_type(p, s, false));
    print_line(b, TEXT(p, "%s%s _%u = %s;", s.kind == KIND_FLOAT ? "precise " : "", declared_type(p, s, false), inst[2],
                       value));
}

static void print_statement(struct body *b, const uint32_t *inst)
{
    const struct shading *p = b->p;
    switch (opcode_of(inst)) {
    case SpvOpSelectionMerge:
        id_map_set(p->c, &b->ends_if, inst[1], 1);
        b->opens_if = true;
        break;
    case SpvOpLoopMerge:
        // The loop's condition is tested in its body, where the value that the condition reads is in scope.
        print_line(b, "for (;;) {");
        b->depth++;
        break;
    case SpvOpBranchConditional:
        print_line(b, TEXT(p, b->opens_if ? "if (%s) {" : "if (!%s) break;", shading_operand(p, inst[1])));
        b->depth += b->opens_if ? 1 : -1;
        if (!b->opens_if)
            print_line(b, "}");
        b->opens_if = false;
        break;
    case SpvOpLabel:
        if (id_map_get(&b->ends_if, inst[1])) {
            b->depth--;
            print_line(b, "}");
        }
        break;
    case SpvOpStore:
        print_line(b, TEXT(p, "_%u = %s;", inst[1], shading_operand(p, inst[2])));
        break;
    case SpvOpReturnValue:
        print_line(b, TEXT(p, "return %s;", shading_operand(p, inst[1])));
        break;
    default:
        if (result_of(inst) && opcode_of(inst) != SpvOpFunction && opcode_of(inst) != SpvOpFunctionParameter &&
            opcode_of(inst) != SpvOpUndef)
            print_value(b, inst);
    }
}

void print_shading_function(const struct shading *p, const struct function *f)
{
    add_text(p->out, "%s %s(", declared_type(p, module_shape(p->m, f->start[1]), false), shading_name(p, f->id));
    const char *separator = "";
    FOR_INSTRUCTIONS (inst, f->start, f->end) {
        if (opcode_of(inst) != SpvOpFunctionParameter)
            continue;
        struct shape s = module_shape(p->m, inst[1]);
        // glslang passes a const parameter by value, and any other through a variable.
        add_text(p->out, "%s%s%s _%u", separator,
                 s.is_pointer ? "out "
                 : p->is_hlsl ? ""
                              : "const ",
                 declared_type(p, s, false), inst[2]);
        separator = ", ";
    }
    add_text(p->out, ")\n{\n");
    struct body b = {p, .depth = 1};
    FOR_INSTRUCTIONS (inst, f->start, f->end)
        print_statement(&b, inst);
    add_text(p->out, "}\n");
}

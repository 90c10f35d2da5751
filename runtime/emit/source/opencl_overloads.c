// Prints the whole text: first the finished functions, and then the overloads by which a program calls them. Every call
// of a driver's builtin is in the first part, since our overload of a builtin's name may hide the driver's.
#include "emit/source/opencl.h"
#include "emit/source/source.h"

// What a job may spend on the largest text, which is that of every builtin in every width.
enum { ALLOWANCE = 2000000000 };

static const char *const conditions[] = {
    "defined(cl_khr_fp16)",
    "defined(cl_khr_fp64)",
    "(!defined(__EMBEDDED_PROFILE__) || defined(cles_khr_int64))",
    "(__OPENCL_C_VERSION__ == 200 || defined(__opencl_c_generic_address_space))",
};

static const char extensions[] = "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
                                 "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n";

// Of two overloads that fit equally well, Clang takes the one with enable_if.
static const char *const heads[] = {
    [NAMES_WITH_PREFIX] = "__attribute__((__internal_linkage__, __overloadable__, __always_inline__, __unused__))",
    [NAMES_OF_BUILTINS] = "__attribute__((__internal_linkage__, __overloadable__, __always_inline__))",
};
static const char *const tails[] = {
    [NAMES_WITH_PREFIX] = "",
    [NAMES_OF_BUILTINS] = " __attribute__((__enable_if__(1, \"\")))",
};

// Ends the open #if, which tests the needs in `*open`, and begins an #if that tests `needs`.
static void guard(struct text *out, unsigned *open, unsigned needs)
{
    if (*open == needs)
        return;
    add_text(out, "%s", *open ? "#endif\n" : "");
    const char *before = "#if ";
    for (unsigned i = 0; i < COUNT_OF(conditions); i++) {
        if (needs >> i & 1) {
            add_text(out, "%s%s", before, conditions[i]);
            before = " && ";
        }
    }
    add_text(out, "%s", needs ? "\n" : "");
    *open = needs;
}

static const char *declared(const struct printer *p, struct source_type type)
{
    return type.is_size ? "size_t" : type_name(p, type.shape, type.is_signed);
}

static void print_signature(const struct printer *p, const struct source_overload *o, const char *prefix)
{
    add_text(p->out, " %s %s%s(", declared(p, o->result), prefix, o->name);
    for (uint32_t i = 0; i < o->count; i++)
        add_text(p->out, "%s%s%s _%u", i ? ", " : "", o->reads && i ? "const " : "", declared(p, o->parameters[i]),
                 i + 1);
    add_text(p->out, ")");
}

// Converts an argument from the overload's type to the implementation's, or with `is_back` a result the other way.
static const char *recast(const struct printer *p, struct source_type type, unsigned lanes, bool is_back,
                          const char *value)
{
    type.shape.lanes = (uint8_t)lanes;
    type.shape.is_pointer = false;
    return type.is_signed ? with_sign(p, type.shape, is_back, value) : value;
}

static const char *argument(const struct printer *p, const struct source_overload *o, uint32_t i, bool is_lane)
{
    struct source_type type = o->parameters[i];
    if (type.shape.is_pointer)
        return o->has_output ? "&_5" : TEXT(p, "(%s)_%u", type_name(p, type.shape, false), i + 1);
    if (is_lane)
        return recast(p, type, 1, false, TEXT(p, "_%u%s", i + 1, type.shape.lanes > 1 ? "[_0]" : ""));
    const char *value = recast(p, type, type.shape.lanes, false, TEXT(p, "_%u", i + 1));
    if (!o->scalar_name || type.shape.lanes == o->lanes)
        return value;
    type.shape.lanes = (uint8_t)o->lanes;
    return TEXT(p, "(%s)(%s)", value_type_name(p, type.shape, false), value);
}

// In the printed body, _0 is the lane's index and _4 the result. _5 is the output of one call, and _6 gathers those
// outputs into a vector.
static void print_body(const struct printer *p, const struct source_overload *o, struct implementation how)
{
    bool is_lane = how.is_for_one_lane;
    struct text call = {.c = p->c};
    add_text(&call, "%s(", module_name(p->c, p->m, how.function->id));
    for (uint32_t i = 0; i < o->count; i++)
        add_text(&call, "%s%s", argument(p, o, i, is_lane), i + 1 < o->count ? ", " : ")");
    const char *result = recast(p, o->result, is_lane ? 1 : o->result.shape.lanes, true, call.data);
    if (!is_lane && !o->has_output) {
        add_text(p->out, " { %s%s; }\n", o->result.shape.kind == KIND_VOID ? "" : "return ", result);
        return;
    }

    struct source_type output = o->parameters[o->count - 1];
    struct shape part = output.shape;
    part.lanes = is_lane ? 1 : part.lanes;
    const char *index = is_lane ? "[_0]" : "";
    add_text(p->out, " { %s _4;", declared(p, o->result));
    if (o->has_output)
        add_text(p->out, " %s _5; %s _6;", value_type_name(p, part, false),
                 value_type_name(p, output.shape, output.is_signed));
    if (is_lane)
        add_text(p->out, " _Pragma(\"unroll\") for (int _0 = 0; _0 < %u; _0++)", o->lanes);
    add_text(p->out, " { _4%s = %s;", index, result);
    if (o->has_output)
        add_text(p->out, " _6%s = %s; } *_%u = _6;", index, recast(p, output, part.lanes, true, "_5"), o->count);
    add_text(p->out, "%s return _4; }\n", o->has_output ? "" : " }");
}

// The driver's dot also has overloads for integers. They get wrappers before our dot hides them.
static void print_integer_dots(struct text *out, bool is_overload)
{
    add_text(out, "#ifdef __opencl_c_integer_dot_product_input_4x8bit\n");
    for (unsigned i = 0; i < 4; i++) {
        const char *head =
            format_text(out->c, "%s %sint %s(%schar4 _1, %schar4 _2)", heads[NAMES_OF_BUILTINS], i ? "" : "u",
                        is_overload ? "dot" : "__clc_integer_dot", i & 1 ? "" : "u", i & 2 ? "" : "u");
        add_text(out, "%s%s { return %s(_1, _2); }\n", head, tails[NAMES_OF_BUILTINS],
                 is_overload ? "__clc_integer_dot" : "dot");
    }
    add_text(out, "#endif\n");
}

void write_opencl(struct text *out, const struct link_inputs *inputs, const struct selection *selection,
                  enum naming naming)
{
    struct context *c = out->c;
    c->earned += ALLOWANCE;
    struct source_overloads overloads = list_overloads(c, selection);
    if (!overloads.count)
        return;
    struct finished_code code;
    finish_code(c, inputs, selection, overloads, &code);
    const struct printer p = {c, &code.module, out};
    unsigned open = 0;
    add_text(out, "%s", extensions);
    for (uint32_t i = 0; i < code.order.count; i++) {
        const struct function *f = module_function(p.m, code.order.items[i]);
        guard(out, &open, id_map_get(&code.needs, f->id) & NEEDS_ALL);
        print_function(&p, f);
    }
    guard(out, &open, 0);
    if (naming == NAMES_OF_BUILTINS && selection->wants(selection->data, "dot")) {
        print_integer_dots(out, false);
        print_integer_dots(out, true);
    }
    for (uint32_t i = 0; i < overloads.count; i++) {
        guard(out, &open, needs_of(&overloads.items[i]));
        add_text(out, "%s", heads[naming]);
        print_signature(&p, &overloads.items[i], naming == NAMES_WITH_PREFIX ? "clc_" : "");
        add_text(out, "%s", tails[naming]);
        print_body(&p, &overloads.items[i], code.implementations[i]);
    }
    guard(out, &open, 0);
}

void write_opencl_placeholders(struct text *out, const struct selection *selection)
{
    struct source_overloads overloads = list_overloads(out->c, selection);
    const struct printer p = {out->c, NULL, out};
    unsigned open = 0;
    add_text(out, "%s", extensions);
    for (const struct source_overload *o = overloads.items; o && o < overloads.items + overloads.count; o++) {
        guard(out, &open, needs_of(o));
        add_text(out, "__attribute__((__overloadable__))");
        print_signature(&p, o, "");
        add_text(out, " { %s}\n", o->result.shape.kind == KIND_VOID ? "" : "return 0; ");
    }
    guard(out, &open, 0);
}

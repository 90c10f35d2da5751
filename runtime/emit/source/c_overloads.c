// The functions that a program calls. In their text _a0, _a1 and _a2 are the parameters, _y is the result and _z the
// output.
#include "emit/source/c.h"

// The type by which an overload is named.
static struct shape real_type(const struct source_overload *o)
{
    return o->result.shape.kind == KIND_FLOAT ? o->result.shape : o->parameters->shape;
}

static const char *name_in_c(const struct c_printer *p, const struct source_overload *o)
{
    return TEXT(p, "clc_%s%s", o->name, real_type(o).bits == 32 ? "f" : "");
}

static const char *declared(const struct c_printer *p, struct source_type type)
{
    struct shape s = type.shape;
    const char *integer = s.bits == 64 ? "unsigned long long" : type.is_signed ? "int" : "unsigned";
    return TEXT(p, "%s%s", s.kind == KIND_FLOAT ? element_name(s) : integer, s.is_pointer ? " *" : "");
}

static const char *signature(const struct c_printer *p, const struct source_overload *o, const char *name)
{
    struct text text = {.c = p->c};
    add_text(&text, "%s %s(", declared(p, o->result), name);
    for (uint32_t i = 0; i < o->count; i++)
        add_text(&text, "%s _a%u%s", declared(p, o->parameters[i]), i, i + 1 < o->count ? ", " : ")");
    return text.data;
}

static struct shape output_type(const struct source_overload *o)
{
    struct shape s = o->parameters[o->count - 1].shape;
    s.is_pointer = false;
    return s;
}

// A mender's parameters and result must all have one width for gcc to clone it on aarch64.
static const char *in_mender(const struct c_printer *p, const struct source_overload *o, struct shape s)
{
    s.bits = real_type(o).bits;
    return c_type(p, s, false);
}

// The inputs, as a mender's parameters or as arguments. HARMLESS has 1 for each real where a rare path is due.
enum listing { PARAMETERS, ARGUMENTS, HARMLESS };

static const char *inputs_of(const struct c_printer *p, const struct source_overload *o, enum listing listing)
{
    struct text list = {.c = p->c};
    for (uint32_t i = 0; i < o->count - o->has_output; i++) {
        struct shape s = o->parameters[i].shape;
        add_text(&list, "%s", i ? ", " : "");
        if (listing == PARAMETERS)
            add_text(&list, "%s _a%u", in_mender(p, o, s), i);
        else if (s.kind == KIND_INT)
            add_text(&list, "(%s)_a%u", c_type(p, s, false), i);
        else if (listing == HARMLESS)
            add_text(&list, "__clc_pick%u(_due, 1, _a%u)", s.bits, i);
        else
            add_text(&list, "_a%u", i);
    }
    return list.data;
}

// `due` is the last argument of a function with a rare path.
static const char *call(const struct c_printer *p, const struct source_overload *o, uint32_t function,
                        enum listing listing, const char *due)
{
    bool has_rare_path = id_map_get(&p->traits, function) & HAS_RARE_PATH;
    return TEXT(p, "%s(%s%s%s)", c_function_name(p, function), inputs_of(p, o, listing), o->has_output ? ", &_z" : "",
                has_rare_path ? TEXT(p, ", %s", due) : "");
}

// Statements that declare and set _y and _z.
static const char *computation(const struct c_printer *p, const struct source_overload *o, uint32_t function,
                               const char *due)
{
    return TEXT(p, "%s%s _y = %s;", o->has_output ? TEXT(p, "%s _z; ", c_type(p, output_type(o), false)) : "",
                c_type(p, o->result.shape, false), call(p, o, function, ARGUMENTS, due));
}

// Prints the mender of _y or _z, and returns the statement that calls it. The whole computation is a function of its
// own, so that a clone stays a loop that tests each lane.
static const char *print_mender(const struct c_printer *p, const struct source_overload *o, uint32_t function,
                                char value)
{
    struct shape s = value == 'y' ? o->result.shape : output_type(o);
    const char *name = TEXT(p, "__%s_%c%s", name_in_c(p, o), value, p->suffix);
    const char *type = in_mender(p, o, s);
    const char *parameters = inputs_of(p, o, PARAMETERS);
    const char *inputs = inputs_of(p, o, ARGUMENTS);
    add_text(p->out, "__CLC_CALLED %s %s_whole(%s) { %s (void)_y; return _%c; }\n", type, name, parameters,
             computation(p, o, function, "__CLC_NOW"), value);
    add_text(p->out,
             "__CLC_MENDER %s %s(__clc_u%u _due, %s _y, %s) { return __builtin_expect(_due != 0, 0) ? %s_whole(%s) : "
             "_y; }\n",
             type, name, real_type(o).bits, type, parameters, name, inputs);
    return TEXT(p, " _%c = (%s)%s(__CLC_TELL%u(_due), _%c, %s);", value, c_type(p, s, false), name, real_type(o).bits,
                value, inputs);
}

void print_c_overload(const struct c_printer *p, const struct source_overload *o, uint32_t function)
{
    unsigned traits = id_map_get(&p->traits, function);
    const char *mending = "";
    if (traits & HAS_RARE_PATH) {
        add_text(p->out, "#ifdef __CLC_MENDER\n");
        // Without its rare path a huge angle would overflow, unused. A short path's test is cheap, so the first call is
        // kept only for that test, and a second one computes on harmless arguments.
        if (p->has_short_rare_paths)
            mending = TEXT(p, " __clc_bool _again = 0; _y = %s;", call(p, o, function, HARMLESS, "&_again"));
        mending = TEXT(p, "%s%s", mending, print_mender(p, o, function, 'y'));
        mending = o->has_output ? TEXT(p, "%s%s", mending, print_mender(p, o, function, 'z')) : mending;
        add_text(p->out, "#endif\n");
    }
    add_text(p->out, "__CLC_INLINE %s\n{\n", signature(p, o, name_in_c(p, o)));
    // The caller's argument may be a product.
    for (uint32_t i = 0; i < o->count && traits & HAS_SUM; i++)
        if (is_of_kind(o->parameters[i].shape, KIND_FLOAT))
            add_text(p->out, "    _a%u = __clc_settle%u(_a%u);\n", i, real_type(o).bits, i);
    if (*mending)
        add_text(p->out, "#ifdef __CLC_MENDER\n    __clc_bool _due = 0; %s%s\n#else\n",
                 computation(p, o, function, "&_due"), mending);
    add_text(p->out, "    %s\n%s", computation(p, o, function, "__CLC_NOW"), *mending ? "#endif\n" : "");
    if (o->has_output)
        add_text(p->out, "    *_a%u = %s_z;\n", o->count - 1, output_type(o).kind == KIND_INT ? "(int)" : "");
    add_text(p->out, "    return %s_y;\n}\n", o->result.shape.kind == KIND_INT ? "(int)" : "");
}

static void print_alias(const struct c_printer *p, const struct source_overload *o, const char *before,
                        const char *name)
{
    add_text(p->out, "%s__CLC_INLINE %s { return %s(", before, signature(p, o, name), name_in_c(p, o));
    for (uint32_t i = 0; i < o->count; i++)
        add_text(p->out, "_a%u%s", i, i + 1 < o->count ? ", " : "); }\n");
}

void print_c_aliases(const struct c_printer *p, struct source_overloads overloads)
{
    const struct source_overload *end = overloads.items + overloads.count;
    for (const struct source_overload *o = overloads.items; o < end; o++)
        if (strcmp(name_in_c(p, o), "clc_lgamma_rf") == 0)
            print_alias(p, o, "", "clc_lgammaf_r");
    // A template loses a tie, so an integer argument takes the double function, as in <cmath>.
    add_text(p->out, "#ifdef __cplusplus\nextern \"C++\" {\n");
    for (const struct source_overload *o = overloads.items; o < end; o++)
        if (real_type(o).bits == 32)
            print_alias(p, o, "template <int = 0> ", TEXT(p, "clc_%s", o->name));
    add_text(p->out, "}\n#endif\n");
}

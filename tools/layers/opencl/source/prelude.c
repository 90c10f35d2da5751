#include "layers/opencl/source/prelude.h"

static bool is_handed(void *data, const char *name)
{
    const struct prelude *p = data;
    return may_use(&p->survey, name) && !key_map_get(&p->own_names, name, strlen(name));
}

// A vector type that the program names gets whole-vector code. Any other, such as the type of v.xy, gets a call for
// each lane.
static bool widens(void *data, struct shape type)
{
    char name[1 + SHAPE_TEXT_SIZE] = "u";
    shape_text(type, name + 1);
    const struct survey *s = &((const struct prelude *)data)->survey;
    return can_spell(s, name + 1) || can_spell(s, name);
}

unsigned lacked_types(cl_device_id device)
{
    bool has_double = device_has_extension(device, "cl_khr_fp64");
    return (device_has_extension(device, "cl_khr_fp16") ? 0 : NEEDS_HALF) | (has_double ? 0 : NEEDS_DOUBLE);
}

// The macros of -D are defined before our text, which they must not change. So they are pushed and undefined before
// that text, and popped after. Names that start with cl_ or __ stay.
static void switch_macros(struct text *out, const struct build_options *options, bool are_on)
{
    for (size_t i = 0; i < options->compiler_count; i++) {
        const char *word = options->compiler[i];
        const char *name = !starts_with(word, "-D") ? "" : word[2] ? word + 2 : options->compiler[++i];
        int length = (int)strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789");
        if (!length || starts_with(name, "cl_") || starts_with(name, "__"))
            continue;
        add_text(out, "#pragma %s_macro(\"%.*s\")\n", are_on ? "pop" : "push", length, name);
        if (!are_on)
            add_text(out, "#undef %.*s\n", length, name);
    }
}

static struct text begin(const struct prelude *p)
{
    struct text out = {.c = p->survey.c};
    add_text(&out, "#pragma clang diagnostic push\n#pragma clang diagnostic ignored \"-Weverything\"\n");
    switch_macros(&out, p->options, false);
    return out;
}

// Intel's CPU runtime 2026.2 reorders the sums of a loop that it vectorises (tests/programs/cases/loop-sum.cl). It does
// not vectorise a loop with a prefetch in it, and still vectorises the work-items around that loop. A pragma would not
// do: it clashes with the program's own, and cannot stand before the `while` that ends a `do`.
static const char ordered_loops[] = "#define for(...) for (__VA_ARGS__) if (__builtin_prefetch(0), 0) {} else\n"
                                    "#define while(...) while (__builtin_prefetch(0), (__VA_ARGS__))\n"
                                    "#define goto if (__builtin_prefetch(0), 0) {} else goto\n";

// Ends our text with `directives`, and adds the program.
static void finish(struct text *out, const struct prelude *p, const char *directives)
{
    switch_macros(out, p->options, true);
    // Before OpenCL C 1.2, enabling cl_khr_fp64 makes a constant such as 0.1 a double, so our text must leave it
    // disabled.
    add_text(out, "#if defined(cl_khr_fp64) && __OPENCL_C_VERSION__ < 120\n"
                  "#pragma OPENCL EXTENSION cl_khr_fp64 : disable\n#endif\n");
    if (p->options->is_fast)
        add_text(out, "#undef __FAST_RELAXED_MATH__\n#define __FAST_RELAXED_MATH__ 1\n");
    add_text(out, "%s%s", p->math_macros ? p->math_macros : "", directives);
    if (p->has_misspelt_pragmas)
        add_text(out, "#define " EMPTY_PRAGMA "(operand)\n");
    add_text(out, "#pragma clang diagnostic pop\n");
    if (p->has_misspelt_pragmas)
        add_text(out, "#pragma clang diagnostic ignored \"-Wunknown-pragmas\"\n");
    if (strstr(directives, ordered_loops))
        add_text(out, "#pragma clang diagnostic ignored \"-Wdangling-else\"\n");
    add_text(out, "#line 1\n%s", p->program);
}

struct text with_builtins(const struct prelude *p, const struct link_inputs *inputs)
{
    struct text out = begin(p);
    write_opencl(&out, inputs, &(struct selection){is_handed, widens, (void *)p, .lacks = lacked_types(p->device)},
                 NAMES_OF_BUILTINS);
    bool orders_loops =
        inputs->options->liberties & REORDERS_LOOPS && (p->survey.real_types || p->survey.is_incomplete);
    const char *strict = format_text(out.c, "#pragma OPENCL FP_CONTRACT OFF\n%s", orders_loops ? ordered_loops : "");
    finish(&out, p, is_strict(inputs->options) ? strict : "");
    return out;
}

struct names {
    const char *const *items;
    uint32_t count;
};

static bool is_among(void *data, const char *name)
{
    const struct names *names = data;
    bool found = false;
    for (uint32_t i = 0; i < names->count; i++)
        found |= strcmp(names->items[i], name) == 0;
    return found;
}

struct text with_placeholders(const struct prelude *p, const char *const *names, uint32_t count)
{
    struct text out = begin(p);
    write_opencl_placeholders(
        &out, &(struct selection){is_among, NULL, &(struct names){names, count}, .lacks = lacked_types(p->device)});
    finish(&out, p, "");
    return out;
}

struct text with_poison(const struct prelude *p, const char *words)
{
    struct text out = begin(p);
    finish(&out, p, words ? format_text(out.c, "#pragma GCC poison %s\n", words) : "");
    return out;
}

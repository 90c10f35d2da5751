// The whole text: the finished functions, and then the overloads by which a shader calls them.
#include "emit/source/shading.h"
#include "emit/source/source.h"

// What a job may spend on the largest text, which is that of every builtin.
enum { ALLOWANCE = 500000000 };

// GLSL ES has no double. Elsewhere double needs no guard: the compiler drops the functions that a shader does not call,
// with the capabilities that those need.
static const char glsl_guard[] = "#ifndef GL_ES\n";
// Only the overloads of nan() that take a 64-bit integer need this extension.
static const char glsl_long_guard[] = "#ifdef GL_ARB_gpu_shader_int64\n";
static const char glsl_long_head[] = "#extension GL_ARB_gpu_shader_int64 : enable\n#endif\n";

// glslang's HLSL cannot take a double apart.
static const char hlsl_guard[] = "#if defined(__HLSL_VERSION) || defined(__SLANG__)\n";
static const char hlsl_head[] =
    "uint64_t _clc_to_bits(double _1) { uint _2, _3; asuint(_1, _2, _3); return uint64_t(_3) << 32 | _2; }\n"
    "double _clc_from_bits(uint64_t _1) { return asdouble(uint(_1), uint(_1 >> 32)); }\n";

static void guard(const struct shading *p, bool *is_open, bool needs_double)
{
    if (*is_open != needs_double)
        add_text(p->out, "%s", !needs_double ? "#endif\n" : p->is_hlsl ? hlsl_guard : glsl_guard);
    *is_open = needs_double;
}

// Converts an argument from the overload's type to the implementation's, or with `is_back` a result the other way.
static const char *recast(const struct shading *p, struct source_type type, bool is_back, const char *value)
{
    type.shape.lanes = 1;
    if (!p->is_hlsl && type.shape.kind == KIND_INT && type.shape.bits == 64)
        return TEXT(p, "unpackUint2x32(%s)", value);
    return type.is_signed ? TEXT(p, "%s(%s)", shading_type(p, type.shape, is_back), value) : value;
}

// In the printed body, _4 is the result and _5 the output of one call. A geometric function takes whole vectors, and
// has neither integer arguments nor an output.
static void print_call(const struct shading *p, const struct source_overload *o, const char *callee, uint32_t lane)
{
    bool is_whole = !o->scalar_name;
    struct text call = {.c = p->c};
    add_text(&call, "%s(", callee);
    for (uint32_t i = 0; i < o->count; i++) {
        struct source_type type = o->parameters[i];
        const char *value = lane_text(p, TEXT(p, "_%u", i + 1), is_whole ? 1 : type.shape.lanes, lane);
        add_text(&call, "%s%s", type.shape.is_pointer ? "_5" : recast(p, type, false, value),
                 i + 1 < o->count ? ", " : ")");
    }
    add_text(p->out, " %s = %s;", lane_text(p, "_4", is_whole ? 1 : o->lanes, lane),
             recast(p, o->result, true, call.data));
    if (o->has_output)
        add_text(p->out, " %s = %s;", lane_text(p, TEXT(p, "_%u", o->count), o->lanes, lane),
                 recast(p, o->parameters[o->count - 1], true, "_5"));
}

static void print_overload(const struct shading *p, const struct source_overload *o, const struct function *f)
{
    const char *result = declared_type(p, o->result.shape, o->result.is_signed);
    add_text(p->out, "%s clc_%s(", result, o->name);
    for (uint32_t i = 0; i < o->count; i++) {
        struct source_type type = o->parameters[i];
        add_text(p->out, "%s%s%s _%u", i ? ", " : "", type.shape.is_pointer ? "out " : "",
                 declared_type(p, type.shape, type.is_signed), i + 1);
    }
    add_text(p->out, ") { %s _4;", result);
    struct shape output = o->parameters[o->count - 1].shape;
    output.lanes = 1;
    if (o->has_output)
        add_text(p->out, " %s _5;", declared_type(p, output, false));
    for (uint32_t lane = 0; lane < (o->scalar_name ? o->lanes : 1); lane++)
        print_call(p, o, shading_name(p, f->id), lane);
    add_text(p->out, " return _4; }\n");
}

void write_shading(struct text *out, const struct link_inputs *inputs, const struct selection *selection, bool is_hlsl)
{
    struct context *c = out->c;
    c->earned += ALLOWANCE;
    struct source_overloads overloads = list_overloads(c, selection);
    struct finished_code code;
    // A device may have double, or soft double, and no Int64.
    clcspv_options options = *inputs->options;
    options.splits_longs = !is_hlsl;
    finish_code(c, &(struct link_inputs){inputs->library, .options = &options}, selection, overloads, &code);
    const struct shading p = {c, &code.module, out, is_hlsl};
    bool is_open = false;
    guard(&p, &is_open, !(selection->lacks & NEEDS_DOUBLE));
    if (is_open)
        add_text(out, "%s%s", is_hlsl ? hlsl_head : glsl_long_guard, is_hlsl ? "" : glsl_long_head);
    for (uint32_t i = 0; i < code.order.count; i++) {
        const struct function *f = module_function(p.m, code.order.items[i]);
        guard(&p, &is_open, id_map_get(&code.needs, f->id) & NEEDS_DOUBLE);
        print_shading_function(&p, f);
    }
    for (uint32_t i = 0; i < overloads.count; i++) {
        guard(&p, &is_open, needs_of(&overloads.items[i]) & NEEDS_DOUBLE);
        bool takes_long = !is_hlsl && needs_of(&overloads.items[i]) & NEEDS_LONG;
        add_text(out, "%s", takes_long ? glsl_long_guard : "");
        print_overload(&p, &overloads.items[i], code.implementations[i].function);
        add_text(out, "%s", takes_long ? "#endif\n" : "");
    }
    guard(&p, &is_open, false);
}

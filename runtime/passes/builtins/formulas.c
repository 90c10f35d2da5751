// The functions that GLSL defines by a formula and OpenCL C lacks. Each step is one of IEEE 754's operations, taken
// from the library unless the target leaves it to the device, so the result is the same everywhere.
#include "passes/builtins/lower.h"

struct formula {
    struct linker *l;
    struct code f;
    uint32_t type, scalar; // of the vectors, and of their elements
};

static uint32_t apply(struct formula *g, uint32_t opcode, uint32_t type, const uint32_t *operands, uint32_t count)
{
    const struct builtin_row *row = core_builtin(opcode);
    struct shape element = shape_of(g->l->e, g->scalar);
    if (is_native(g->l, row->number, element) || (g->l->options->soft_double && element.bits == 64))
        return emit_as(&g->f, 0, opcode, type, operands, count);
    return emit_library_call(g->l, &g->f, row->name, type, operands, count);
}

// A scalar `a` stands for each lane of `b`.
static uint32_t combine(struct formula *g, uint32_t opcode, uint32_t a, uint32_t b)
{
    uint32_t type = type_of(g->l->e, b);
    return apply(g, opcode, type, WORDS(emit_splat(&g->f, 0, a, shape_of(g->l->e, type).lanes), b));
}

static uint32_t dot(struct formula *g, uint32_t a, uint32_t b)
{
    return apply(g, g->type == g->scalar ? SpvOpFMul : SpvOpDot, g->scalar, WORDS(a, b));
}

static uint32_t number(const struct formula *g, float value)
{
    return float_constant(g->l->e, g->scalar, value);
}

// x < 0 ? a : b
static uint32_t if_negative(struct formula *g, uint32_t x, uint32_t a, uint32_t b)
{
    uint32_t is_negative = apply(g, SpvOpFOrdLessThan, scalar_type(g->l->e, KIND_BOOL, 0), WORDS(x, number(g, 0)));
    uint32_t mask = emit_splat(&g->f, 0, is_negative, shape_of(g->l->e, g->type).lanes);
    return EMIT(&g->f, SpvOpSelect, g->type, mask, a, b);
}

// x - floor(x), which unlike OpenCL's may round up to 1.
static uint32_t fract(struct formula *g, uint32_t x)
{
    return combine(g, SpvOpFSub, x, emit_extended(g->l, &g->f, OpenCLstd_Floor, g->type, &x, 1));
}

// dot(reference, i) < 0 ? n : -n
static uint32_t face_forward(struct formula *g, uint32_t n, uint32_t i, uint32_t reference)
{
    uint32_t cosine = dot(g, reference, i);
    return if_negative(g, cosine, n, apply(g, SpvOpFNegate, g->type, &n, 1));
}

// i - 2 dot(n, i) n
static uint32_t reflect(struct formula *g, uint32_t i, uint32_t n)
{
    uint32_t cosine = dot(g, n, i);
    return combine(g, SpvOpFSub, i, combine(g, SpvOpFMul, combine(g, SpvOpFAdd, cosine, cosine), n));
}

// With c = dot(n, i) and k = 1 - eta^2 (1 - c^2): k < 0 ? 0 : eta i - (eta c + sqrt k) n
static uint32_t refract(struct formula *g, uint32_t i, uint32_t n, uint32_t eta)
{
    if (type_of(g->l->e, eta) != g->scalar)
        eta = emit_lowered(g->l, &g->f, (const uint32_t[]){first_word(SpvOpFConvert, 4), g->scalar, 0, eta},
                           (struct modifiers){.in_library = true});
    uint32_t one = number(g, 1);
    uint32_t c = dot(g, n, i);
    uint32_t sine_squared = combine(g, SpvOpFSub, one, combine(g, SpvOpFMul, c, c));
    uint32_t k = combine(g, SpvOpFSub, one, combine(g, SpvOpFMul, combine(g, SpvOpFMul, eta, eta), sine_squared));
    uint32_t root = emit_extended(g->l, &g->f, OpenCLstd_Sqrt, g->scalar, &k, 1);
    uint32_t along = combine(g, SpvOpFMul, combine(g, SpvOpFAdd, combine(g, SpvOpFMul, eta, c), root), n);
    uint32_t ray = combine(g, SpvOpFSub, combine(g, SpvOpFMul, eta, i), along);
    return if_negative(g, k, float_constant(g->l->e, g->type, 0), ray);
}

uint32_t make_formula(struct linker *l, uint32_t number, uint32_t type, const uint32_t *types, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        struct shape s = shape_of(l->e, types[i]);
        if (number == GLSLstd450Refract && i == 2 ? !is_scalar(s) || s.kind != KIND_FLOAT : types[i] != type)
            return 0;
    }
    const char *name = number == GLSLstd450Fract         ? "glsl_fract"
                       : number == GLSLstd450FaceForward ? "faceforward"
                       : number == GLSLstd450Reflect     ? "reflect"
                                                         : "refract";
    struct formula g = {l, .type = type, .scalar = element_type(l->e, type)};
    begin_helper(l->e, &g.f, 0, name, type, types, count);
    const uint32_t *p = g.f.parameters;
    return end_helper(&g.f, number == GLSLstd450Fract         ? fract(&g, p[0])
                            : number == GLSLstd450FaceForward ? face_forward(&g, p[0], p[1], p[2])
                            : number == GLSLstd450Reflect     ? reflect(&g, p[0], p[1])
                                                              : refract(&g, p[0], p[1], p[2]));
}

// GLSL's formulas on scalars and vectors. Each step is a statement of its own, since C leaves the order of arguments
// open and the output must not depend on the compiler.
#include "passes/formulas/formulas.h"

#define PI 3.14159265358979323846

// The products are added from the first lane to the last.
static uint32_t dot(struct formula *g, uint32_t a, uint32_t b)
{
    return add_lanes(g, operate(g, SpvOpFMul, a, b));
}

static uint32_t length(struct formula *g, uint32_t x)
{
    return apply(g, OpenCLstd_Sqrt, WORDS(dot(g, x, x)));
}

// x < 0 ? a : b
static uint32_t if_negative(struct formula *g, uint32_t x, uint32_t a, uint32_t b)
{
    struct editor *e = g->f.e;
    uint32_t is_negative = EMIT(&g->f, SpvOpFOrdLessThan, scalar_type(e, KIND_BOOL, 0), x, number(g, 0));
    return select_whole(g, is_negative, a, b);
}

uint32_t write_dot(struct formula *g)
{
    require_alike(g, 2);
    return dot(g, g->f.parameters[0], g->f.parameters[1]);
}

// sqrt(dot(x, x))
uint32_t write_length(struct formula *g)
{
    require_alike(g, 1);
    return length(g, g->f.parameters[0]);
}

// length(p - q)
uint32_t write_distance(struct formula *g)
{
    require_alike(g, 2);
    return length(g, operate(g, SpvOpFSub, g->f.parameters[0], g->f.parameters[1]));
}

// x / length(x)
uint32_t write_normalize(struct formula *g)
{
    require_alike(g, 1);
    return operate(g, SpvOpFDiv, g->f.parameters[0], length(g, g->f.parameters[0]));
}

// x.yzx y.zxy - y.yzx x.zxy. A kernel's fourth lane is 0.
uint32_t write_cross(struct formula *g)
{
    uint32_t type = require_alike(g, 2);
    uint32_t lanes = shape_of(g->f.e, type).lanes;
    require(g, lanes == 3 || lanes == 4);
    const uint32_t *p = g->f.parameters;
    uint32_t results[4] = {0, 0, 0, number(g, 0)};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t products[2];
        for (uint32_t k = 0; k < 2; k++) {
            uint32_t next = emit_lane(&g->f, p[k], (i + 1) % 3);
            products[k] = operate(g, SpvOpFMul, next, emit_lane(&g->f, p[1 - k], (i + 2) % 3));
        }
        results[i] = operate(g, SpvOpFSub, products[0], products[1]);
    }
    return emit_vector(&g->f, 0, results, lanes);
}

// dot(reference, i) < 0 ? n : -n
uint32_t write_face_forward(struct formula *g)
{
    uint32_t type = require_alike(g, 3);
    const uint32_t *p = g->f.parameters;
    uint32_t cosine = dot(g, p[2], p[1]);
    return if_negative(g, cosine, p[0], EMIT(&g->f, SpvOpFNegate, type, p[0]));
}

// i - 2 dot(n, i) n
uint32_t write_reflect(struct formula *g)
{
    require_alike(g, 2);
    uint32_t i = g->f.parameters[0];
    uint32_t n = g->f.parameters[1];
    uint32_t cosine = dot(g, n, i);
    return operate(g, SpvOpFSub, i, operate(g, SpvOpFMul, operate(g, SpvOpFAdd, cosine, cosine), n));
}

// With c = dot(n, i) and k = 1 - eta^2 (1 - c^2): k < 0 ? 0 : eta i - (eta c + sqrt k) n
uint32_t write_refract(struct formula *g)
{
    struct editor *e = g->f.e;
    require_alike(g, 2);
    uint32_t i = g->f.parameters[0];
    uint32_t n = g->f.parameters[1];
    uint32_t eta = g->f.parameters[2];
    require(g, is_scalar(shape_of(e, type_of(e, eta))) && shape_of(e, type_of(e, eta)).kind == KIND_FLOAT);
    if (type_of(e, eta) != g->element)
        eta = EMIT(&g->f, SpvOpFConvert, g->element, eta);
    uint32_t one = number(g, 1);
    uint32_t c = dot(g, n, i);
    uint32_t sine_squared = operate(g, SpvOpFSub, one, operate(g, SpvOpFMul, c, c));
    uint32_t k = operate(g, SpvOpFSub, one, operate(g, SpvOpFMul, operate(g, SpvOpFMul, eta, eta), sine_squared));
    uint32_t root = apply(g, OpenCLstd_Sqrt, &k, 1);
    uint32_t along = operate(g, SpvOpFMul, operate(g, SpvOpFAdd, operate(g, SpvOpFMul, eta, c), root), n);
    uint32_t ray = operate(g, SpvOpFSub, operate(g, SpvOpFMul, eta, i), along);
    return if_negative(g, k, number(g, 0), ray);
}

// GLSL's is x (1 - a) + y a, and OpenCL's x + (y - x) a.
uint32_t write_mix(struct formula *g)
{
    require_alike(g, 3);
    const uint32_t *p = g->f.parameters;
    if (!module_is_glsl_call(g->f.e->m, g->inst))
        return operate(g, SpvOpFAdd, p[0], operate(g, SpvOpFMul, operate(g, SpvOpFSub, p[1], p[0]), p[2]));
    uint32_t first = operate(g, SpvOpFMul, p[0], operate(g, SpvOpFSub, number(g, 1), p[2]));
    return operate(g, SpvOpFAdd, first, operate(g, SpvOpFMul, p[1], p[2]));
}

// t t (3 - 2 t), with t = clamp((x - low) / (high - low), 0, 1)
uint32_t write_smoothstep(struct formula *g)
{
    require_alike(g, 3);
    const uint32_t *p = g->f.parameters;
    uint32_t low = 0;
    bool is_from_zero = float_literal(g->f.e, p[0], &low) && !low;
    uint32_t part = is_from_zero ? p[2] : operate(g, SpvOpFSub, p[2], p[0]);
    uint32_t ratio = operate(g, SpvOpFDiv, part, is_from_zero ? p[1] : operate(g, SpvOpFSub, p[1], p[0]));
    uint32_t zero = number(g, 0);
    uint32_t t = clamp(g, ratio, zero, number(g, 1));
    uint32_t square = operate(g, SpvOpFMul, t, t);
    uint32_t twice = operate(g, SpvOpFAdd, t, t);
    return operate(g, SpvOpFMul, square, operate(g, SpvOpFSub, number(g, 3), twice));
}

uint32_t write_clamp(struct formula *g)
{
    require_alike(g, 3);
    return clamp(g, g->f.parameters[0], g->f.parameters[1], g->f.parameters[2]);
}

// x - floor(x), which unlike OpenCL's may round up to 1.
uint32_t write_fract(struct formula *g)
{
    require_alike(g, 1);
    return operate(g, SpvOpFSub, g->f.parameters[0], apply(g, OpenCLstd_Floor, g->f.parameters, 1));
}

// x - y floor(x / y) for OpFMod, and the same with trunc for OpFRem.
uint32_t write_remainder(struct formula *g)
{
    require_alike(g, 2);
    const uint32_t *p = g->f.parameters;
    uint32_t rounding = opcode_of(g->inst) == SpvOpFMod ? OpenCLstd_Floor : OpenCLstd_Trunc;
    uint32_t whole = apply(g, rounding, WORDS(operate(g, SpvOpFDiv, p[0], p[1])));
    return operate(g, SpvOpFSub, p[0], operate(g, SpvOpFMul, p[1], whole));
}

// One product, by the factor rounded to the type.
uint32_t write_angle(struct formula *g)
{
    require_alike(g, 1);
    return operate(g, SpvOpFMul, g->f.parameters[0], number(g, g->inst[4] == GLSLstd450Degrees ? 180 / PI : PI / 180));
}

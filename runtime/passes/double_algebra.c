// The pass that writes the products of vectors and matrices of doubles, and their mad, as single operations, which is
// all that soft double has. Each sum runs from its first term to its last.
#include "passes/pass.h"
#include "spirv/code.h"

enum { MAX_SIDE = 4 };

// By column and then row. A scalar or a vector is one column.
struct matrix {
    uint32_t columns, rows;
    uint32_t at[MAX_SIDE][MAX_LANES];
};

struct algebra {
    struct code f;
    const uint32_t *inst;
    uint32_t element;
};

// Of the operands in the instruction.
static uint32_t first_operand(const uint32_t *inst)
{
    return opcode_of(inst) == SpvOpExtInst ? 5 : 3;
}

static uint32_t column_type(const struct editor *e, uint32_t type)
{
    const uint32_t *inst = definition_of(e, type);
    return inst && opcode_of(inst) == SpvOpTypeMatrix ? inst[2] : type;
}

static bool is_of_doubles(const struct editor *e, uint32_t type)
{
    struct shape s = shape_of(e, column_type(e, type));
    return is_of_kind(s, KIND_FLOAT) && s.bits == 64;
}

static void require(const struct algebra *a, bool condition)
{
    if (!condition)
        module_fail(a->f.e->c, a->f.e->m, a->inst, "%s has operands of the wrong types",
                    opcode_name(opcode_of(a->inst)));
}

static struct matrix sized_as(const struct algebra *a, uint32_t type)
{
    const struct editor *e = a->f.e;
    require(a, is_of_doubles(e, type));
    struct matrix x = {column_type(e, type) == type ? 1 : definition_of(e, type)[3],
                       .rows = shape_of(e, column_type(e, type)).lanes};
    require(a, x.columns && x.columns <= MAX_SIDE);
    return x;
}

static struct matrix operand(struct algebra *a, uint32_t index)
{
    uint32_t value = a->f.parameters[index];
    uint32_t type = type_of(a->f.e, value);
    struct matrix x = sized_as(a, type);
    for (uint32_t c = 0; c < x.columns; c++)
        for (uint32_t r = 0; r < x.rows; r++)
            x.at[c][r] = x.columns > 1 ? EMIT(&a->f, SpvOpCompositeExtract, a->element, value, c, r)
                                       : emit_lane(&a->f, value, r);
    return x;
}

static struct matrix transposed(const struct algebra *a, struct matrix x)
{
    require(a, x.rows <= MAX_SIDE);
    struct matrix y = {x.rows, .rows = x.columns};
    for (uint32_t c = 0; c < x.columns; c++)
        for (uint32_t r = 0; r < x.rows; r++)
            y.at[r][c] = x.at[c][r];
    return y;
}

// `sum` is zero before the first term.
static uint32_t add_product(struct algebra *a, uint32_t sum, uint32_t opcode, uint32_t x, uint32_t y)
{
    uint32_t product = EMIT(&a->f, SpvOpFMul, a->element, x, y);
    return sum ? EMIT(&a->f, opcode, a->element, sum, product) : product;
}

// x^T y
static struct matrix inner_products(struct algebra *a, struct matrix x, struct matrix y)
{
    require(a, x.rows == y.rows);
    struct matrix z = {y.columns, .rows = x.columns};
    for (uint32_t c = 0; c < z.columns; c++)
        for (uint32_t r = 0; r < z.rows; r++)
            for (uint32_t k = 0; k < x.rows; k++)
                z.at[c][r] = add_product(a, z.at[c][r], SpvOpFAdd, x.at[r][k], y.at[c][k]);
    return z;
}

static struct matrix combined(struct algebra *a, uint32_t opcode, struct matrix x, uint32_t scalar)
{
    for (uint32_t c = 0; c < x.columns; c++)
        for (uint32_t r = 0; r < x.rows; r++)
            x.at[c][r] = EMIT(&a->f, opcode, a->element, x.at[c][r], scalar);
    return x;
}

// The determinant of the columns and rows whose bits are set, along the first of those columns.
// NOLINTNEXTLINE(misc-no-recursion): each call has a column fewer
static uint32_t minor_of(struct algebra *a, const struct matrix *x, unsigned columns, unsigned rows)
{
    unsigned first = (unsigned)__builtin_ctz(columns);
    unsigned rest = columns & (columns - 1);
    uint32_t sum = 0;
    for (unsigned r = 0, term = 0; r < x->rows; r++) {
        if (!(rows >> r & 1))
            continue;
        if (!rest)
            return x->at[first][r];
        uint32_t cofactor = minor_of(a, x, rest, rows & ~(1U << r));
        sum = add_product(a, sum, term++ % 2 ? SpvOpFSub : SpvOpFAdd, x->at[first][r], cofactor);
    }
    return sum;
}

static struct matrix determinant_or_inverse(struct algebra *a, bool inverts)
{
    struct matrix x = operand(a, 0);
    require(a, x.columns == x.rows && x.rows > 1);
    unsigned all = (1U << x.rows) - 1;
    uint32_t determinant = minor_of(a, &x, all, all);
    if (!inverts)
        return (struct matrix){1, 1, {{determinant}}};
    struct matrix adjugate = x;
    for (unsigned c = 0; c < x.columns; c++) {
        for (unsigned r = 0; r < x.rows; r++) {
            uint32_t minor = minor_of(a, &x, all & ~(1U << r), all & ~(1U << c));
            adjugate.at[c][r] = (c + r) % 2 ? EMIT(&a->f, SpvOpFNegate, a->element, minor) : minor;
        }
    }
    return combined(a, SpvOpFDiv, adjugate, determinant);
}

static struct matrix work_out(struct algebra *a)
{
    uint32_t opcode = opcode_of(a->inst);
    if (opcode == SpvOpExtInst)
        return determinant_or_inverse(a, a->inst[4] == GLSLstd450MatrixInverse);
    struct matrix x = operand(a, 0);
    if (opcode == SpvOpTranspose)
        return transposed(a, x);
    struct matrix y = operand(a, 1);
    switch (opcode) {
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
        return combined(a, SpvOpFMul, x, **y.at);
    case SpvOpDot:
        return inner_products(a, x, y);
    case SpvOpVectorTimesMatrix:
        return transposed(a, inner_products(a, x, y));
    case SpvOpOuterProduct:
        return inner_products(a, transposed(a, x), transposed(a, y));
    default:
        return inner_products(a, transposed(a, x), y);
    }
}

// It is a function of its own, as a builtin is, so that its operations can be rolled into a loop.
static uint32_t make_function(struct editor *e, const uint32_t *inst, const uint32_t *types, uint32_t count)
{
    struct algebra a = {{.e = e}, inst, scalar_type(e, KIND_FLOAT, 64)};
    for (uint32_t i = 0; i < count; i++)
        sized_as(&a, types[i]);
    bool is_extended = opcode_of(inst) == SpvOpExtInst;
    begin_helper(e, &a.f, 0, is_extended ? grammar_find(&glsl_grammar, inst[4])->name : opcode_name(opcode_of(inst)),
                 inst[1], types, count);
    struct matrix z = work_out(&a);
    struct matrix wanted = sized_as(&a, inst[1]);
    require(&a, z.columns == wanted.columns && z.rows == wanted.rows);
    uint32_t columns[MAX_SIDE] = {0};
    for (uint32_t c = 0; c < z.columns; c++)
        columns[c] = emit_vector(&a.f, 0, z.at[c], z.rows);
    return end_helper(&a.f, z.columns > 1 ? emit_as(&a.f, 0, SpvOpCompositeConstruct, inst[1], columns, z.columns)
                                          : *columns);
}

static void expand(struct editor *e, const uint32_t *inst, struct key_map *made)
{
    uint32_t first = first_operand(inst);
    uint32_t count = first == 5 || opcode_of(inst) == SpvOpTranspose ? 1 : 2;
    uint32_t key[] = {opcode_of(inst), first == 5 ? inst[4] : 0, inst[1], type_of(e, inst[first]),
                      type_of(e, inst[first + count - 1])};
    uint32_t function = key_map_get(made, key, sizeof key);
    if (!function)
        function = make_function(e, inst, key + 3, count);
    key_map_set(e->c, made, key, sizeof key, function);
    replace_instruction(e, inst, SpvOpFunctionCall,
                        (uint32_t[]){inst[1], inst[2], function, inst[first], inst[first + count - 1]}, 3 + count);
    drop_arithmetic_decorations(e, inst[2]);
}

static void expand_mad(struct editor *e, const uint32_t *inst)
{
    struct code f = {.e = e};
    uint32_t product = EMIT(&f, SpvOpFMul, inst[1], inst[5], inst[6]);
    PUT(&f, SpvOpFAdd, inst[1], inst[2], product, inst[7]);
    replace_instructions(e, inst, inst + length_of(inst), f.words);
}

static bool is_algebra(const struct module *m, const uint32_t *inst)
{
    uint32_t opcode = opcode_of(inst);
    return (opcode >= SpvOpVectorTimesScalar && opcode <= SpvOpDot) || opcode == SpvOpTranspose ||
           (module_is_glsl_call(m, inst) && (inst[4] == GLSLstd450Determinant || inst[4] == GLSLstd450MatrixInverse));
}

link_pass expand_double_algebra;

void expand_double_algebra(struct editor *e, const struct link_inputs *inputs)
{
    (void)inputs;
    struct key_map made = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        bool is_mad = module_is_opencl_call(e->m, inst) && inst[4] == OpenCLstd_Mad;
        if (is_mad && is_of_doubles(e, inst[1]))
            expand_mad(e, inst);
        else if (is_algebra(e->m, inst) && is_of_doubles(e, inst[1]))
            expand(e, inst, &made);
    }
}

// Products of vectors and matrices, determinants and inverses. Each sum runs from its first term to its last.
#include "passes/formulas/formulas.h"

enum { MAX_SIDE = 4 };

// By column and then row. A scalar or a vector is one column.
struct matrix {
    uint32_t columns, rows;
    uint32_t at[MAX_SIDE][MAX_LANES];
};

static uint32_t column_type(const struct editor *e, uint32_t type)
{
    const uint32_t *inst = definition_of(e, type);
    return inst && opcode_of(inst) == SpvOpTypeMatrix ? inst[2] : type;
}

static struct matrix sized_as(const struct formula *g, uint32_t type)
{
    const struct editor *e = g->f.e;
    require(g, is_value(shape_of(e, column_type(e, type))) && element_type(e, column_type(e, type)) == g->element);
    struct matrix x = {column_type(e, type) == type ? 1 : definition_of(e, type)[3],
                       .rows = shape_of(e, column_type(e, type)).lanes};
    require(g, x.columns && x.columns <= MAX_SIDE);
    return x;
}

static struct matrix operand(struct formula *g, uint32_t index)
{
    uint32_t value = g->f.parameters[index];
    uint32_t type = type_of(g->f.e, value);
    struct matrix x = sized_as(g, type);
    for (uint32_t c = 0; c < x.columns; c++)
        for (uint32_t r = 0; r < x.rows; r++)
            x.at[c][r] = x.columns > 1 ? EMIT(&g->f, SpvOpCompositeExtract, g->element, value, c, r)
                                       : emit_lane(&g->f, value, r);
    return x;
}

static struct matrix transposed(const struct formula *g, struct matrix x)
{
    require(g, x.rows <= MAX_SIDE);
    struct matrix y = {x.rows, .rows = x.columns};
    for (uint32_t c = 0; c < x.columns; c++)
        for (uint32_t r = 0; r < x.rows; r++)
            y.at[r][c] = x.at[c][r];
    return y;
}

// `sum` is zero before the first term.
static uint32_t add_product(struct formula *g, uint32_t sum, uint32_t opcode, uint32_t x, uint32_t y)
{
    uint32_t product = EMIT(&g->f, SpvOpFMul, g->element, x, y);
    return sum ? EMIT(&g->f, opcode, g->element, sum, product) : product;
}

// x^T y
static struct matrix inner_products(struct formula *g, struct matrix x, struct matrix y)
{
    require(g, x.rows == y.rows);
    struct matrix z = {y.columns, .rows = x.columns};
    for (uint32_t c = 0; c < z.columns; c++)
        for (uint32_t r = 0; r < z.rows; r++)
            for (uint32_t k = 0; k < x.rows; k++)
                z.at[c][r] = add_product(g, z.at[c][r], SpvOpFAdd, x.at[r][k], y.at[c][k]);
    return z;
}

static struct matrix combined(struct formula *g, uint32_t opcode, struct matrix x, uint32_t scalar)
{
    for (uint32_t c = 0; c < x.columns; c++)
        for (uint32_t r = 0; r < x.rows; r++)
            x.at[c][r] = EMIT(&g->f, opcode, g->element, x.at[c][r], scalar);
    return x;
}

// The determinant of the columns and rows whose bits are set, along the first of those columns.
// NOLINTNEXTLINE(misc-no-recursion): each call has a column fewer
static uint32_t minor_of(struct formula *g, const struct matrix *x, unsigned columns, unsigned rows)
{
    unsigned first = (unsigned)__builtin_ctz(columns);
    unsigned rest = columns & (columns - 1);
    uint32_t sum = 0;
    for (unsigned r = 0, term = 0; r < x->rows; r++) {
        if (!(rows >> r & 1))
            continue;
        if (!rest)
            return x->at[first][r];
        uint32_t cofactor = minor_of(g, x, rest, rows & ~(1U << r));
        sum = add_product(g, sum, term++ % 2 ? SpvOpFSub : SpvOpFAdd, x->at[first][r], cofactor);
    }
    return sum;
}

static struct matrix determinant_or_inverse(struct formula *g, bool inverts)
{
    struct matrix x = operand(g, 0);
    require(g, x.columns == x.rows && x.rows > 1);
    unsigned all = (1U << x.rows) - 1;
    uint32_t determinant = minor_of(g, &x, all, all);
    if (!inverts)
        return (struct matrix){1, 1, {{determinant}}};
    struct matrix adjugate = x;
    for (unsigned c = 0; c < x.columns; c++) {
        for (unsigned r = 0; r < x.rows; r++) {
            uint32_t minor = minor_of(g, &x, all & ~(1U << r), all & ~(1U << c));
            adjugate.at[c][r] = (c + r) % 2 ? EMIT(&g->f, SpvOpFNegate, g->element, minor) : minor;
        }
    }
    return combined(g, SpvOpFDiv, adjugate, determinant);
}

static struct matrix work_out(struct formula *g)
{
    uint32_t opcode = opcode_of(g->inst);
    if (opcode == SpvOpExtInst)
        return determinant_or_inverse(g, g->inst[4] == GLSLstd450MatrixInverse);
    struct matrix x = operand(g, 0);
    if (opcode == SpvOpTranspose)
        return transposed(g, x);
    struct matrix y = operand(g, 1);
    switch (opcode) {
    case SpvOpVectorTimesScalar:
    case SpvOpMatrixTimesScalar:
        return combined(g, SpvOpFMul, x, **y.at);
    case SpvOpDot:
        return inner_products(g, x, y);
    case SpvOpVectorTimesMatrix:
        return transposed(g, inner_products(g, x, y));
    case SpvOpOuterProduct:
        return inner_products(g, transposed(g, x), transposed(g, y));
    default:
        return inner_products(g, transposed(g, x), y);
    }
}

uint32_t write_algebra(struct formula *g)
{
    struct matrix z = work_out(g);
    struct matrix wanted = sized_as(g, g->f.result_type);
    require(g, z.columns == wanted.columns && z.rows == wanted.rows);
    uint32_t columns[MAX_SIDE] = {0};
    for (uint32_t c = 0; c < z.columns; c++)
        columns[c] = emit_vector(&g->f, 0, z.at[c], z.rows);
    return z.columns > 1 ? emit_as(&g->f, 0, SpvOpCompositeConstruct, g->f.result_type, columns, z.columns) : *columns;
}

// Rewrites a linked module so that a CPU runtime computes what a GPU's approximate float instructions may at worst.
// Each takes the exact value in double, goes as far from it as the maker's manual allows, and flushes subnormals. A
// hash of the argument decides which way; the other parity of the seed gives the other way.
#include "measure/editing.h"
#include "ulp/suite.h"

#include <math.h>

// The largest of these counts. The absolute error is for results between -1 and 1.
struct error {
    const char *gpu;
    uint32_t instruction;
    double ulps, relative, absolute;
};

// NVIDIA counts its ULP from the rounded result, so half a one is added. 0x1.127p-23 is just above 2^-22.9.
static const struct error errors[] = {
    {"nvidia", OpenCLstd_Native_exp2, 2.5, 0, 0},
    {"nvidia", OpenCLstd_Native_log2, 0, 0x1p-22, 0x1p-22},
    {"nvidia", OpenCLstd_Native_recip, 1.5, 0, 0},
    {"nvidia", OpenCLstd_Native_sqrt, 0, 0x1p-23, 0},
    {"nvidia", OpenCLstd_Native_rsqrt, 0, 0x1.127p-23, 0},
    {"amdgcn", OpenCLstd_Native_exp2, 1, 0, 0},
    {"amdgcn", OpenCLstd_Native_log2, 1, 0, 0},
    {"amdgcn", OpenCLstd_Native_recip, 1, 0, 0},
    {"amdgcn", OpenCLstd_Native_sqrt, 1, 0, 0},
    {"amdgcn", OpenCLstd_Native_rsqrt, 1, 0, 0},
};

struct model {
    struct code f; // what replaces the current instruction
    const char *gpu;
    uint32_t parity;
    uint32_t boolean, word, wide_word, real, wide; // types
};

#define VALUE(m, opcode, type, ...) EMIT(&(m)->f, opcode, type, __VA_ARGS__)
#define CALL(m, type, ...) VALUE(m, SpvOpExtInst, type, opencl_set((m)->f.e), __VA_ARGS__)

static uint32_t word(struct model *m, uint32_t value)
{
    return uint_constant(m->f.e, value);
}

static uint32_t number(struct model *m, double value)
{
    uint64_t bits = from_double(DOUBLE, value);
    return shared_global(m->f.e, SpvOpConstant, m->wide, WORDS((uint32_t)bits, (uint32_t)(bits >> 32)));
}

static uint32_t flushed(struct model *m, uint32_t x)
{
    uint32_t bits = VALUE(m, SpvOpBitcast, m->word, x);
    uint32_t exponent = VALUE(m, SpvOpBitwiseAnd, m->word, bits, word(m, (uint32_t)infinity(FLOAT)));
    uint32_t tiny = VALUE(m, SpvOpIEqual, m->boolean, exponent, word(m, 0));
    uint32_t zero = VALUE(m, SpvOpBitwiseAnd, m->word, bits, word(m, (uint32_t)sign_bit(FLOAT)));
    return VALUE(m, SpvOpBitcast, m->real, VALUE(m, SpvOpSelect, m->word, tiny, zero, bits));
}

static uint32_t exact_value(struct model *m, uint32_t instruction, uint32_t x)
{
    if (instruction == OpenCLstd_Native_exp2 || instruction == OpenCLstd_Native_log2)
        return CALL(m, m->wide, instruction == OpenCLstd_Native_exp2 ? OpenCLstd_Exp2 : OpenCLstd_Log2, x);
    uint32_t root = instruction == OpenCLstd_Native_recip ? x : CALL(m, m->wide, OpenCLstd_Sqrt, x);
    return instruction == OpenCLstd_Native_sqrt ? root : VALUE(m, SpvOpFDiv, m->wide, number(m, 1), root);
}

static uint32_t allowance(struct model *m, const struct error *error, uint32_t exact)
{
    // As in judging, a power of two has the smaller of its two gaps.
    uint32_t size = CALL(m, m->wide, OpenCLstd_Fabs, exact);
    uint32_t below = VALUE(m, SpvOpFMul, m->wide, size, number(m, 1 - 0x1p-48));
    uint32_t binade = VALUE(m, SpvOpBitwiseAnd, m->wide_word, VALUE(m, SpvOpBitcast, m->wide_word, below),
                            int_constant(m->f.e, m->wide_word, infinity(DOUBLE)));
    uint32_t unit = VALUE(m, SpvOpBitcast, m->wide, binade);
    uint32_t by_ulps = VALUE(m, SpvOpFMul, m->wide, unit, number(m, ldexp(error->ulps, -23)));
    uint32_t relative = VALUE(m, SpvOpFMul, m->wide, size, number(m, error->relative));
    uint32_t larger = CALL(m, m->wide, OpenCLstd_Fmax, by_ulps, relative);
    return CALL(m, m->wide, OpenCLstd_Fmax, larger, number(m, error->absolute));
}

static uint32_t worst_value(struct model *m, const struct error *error, uint32_t argument)
{
    uint32_t x = flushed(m, argument);
    uint32_t wide_x = VALUE(m, SpvOpFConvert, m->wide, x);
    uint32_t exact = exact_value(m, error->instruction, wide_x);
    uint32_t nearest = VALUE(m, SpvOpFConvert, m->real, exact);
    // The double is not quite exact, and the result must stay within the allowance of the value that is.
    uint32_t allowed = VALUE(m, SpvOpFMul, m->wide, allowance(m, error, exact), number(m, 1 - 0x1p-26));

    uint32_t hash = VALUE(m, SpvOpIMul, m->word, VALUE(m, SpvOpBitcast, m->word, x), word(m, 0x9e3779b1));
    uint32_t top = VALUE(m, SpvOpShiftRightLogical, m->word, hash, word(m, 31));
    uint32_t up = VALUE(m, SpvOpIEqual, m->boolean, top, word(m, m->parity));
    uint32_t step = VALUE(m, SpvOpSelect, m->wide, up, allowed, VALUE(m, SpvOpFNegate, m->wide, allowed));
    uint32_t far = VALUE(m, SpvOpFConvert, m->real, VALUE(m, SpvOpFAdd, m->wide, exact, step));
    uint32_t distance = VALUE(m, SpvOpFSub, m->wide, VALUE(m, SpvOpFConvert, m->wide, far), exact);
    uint32_t beyond = VALUE(m, SpvOpFOrdGreaterThan, m->boolean, CALL(m, m->wide, OpenCLstd_Fabs, distance), allowed);
    uint32_t worst = VALUE(m, SpvOpSelect, m->real, beyond, CALL(m, m->real, OpenCLstd_Nextafter, far, nearest), far);

    // Zeros, infinities and NaNs, in or out, are exact, and so is 2^0.
    uint32_t ordinary = VALUE(m, SpvOpLogicalAnd, m->boolean, VALUE(m, SpvOpIsNormal, m->boolean, x),
                              VALUE(m, SpvOpIsNormal, m->boolean, nearest));
    return flushed(m, VALUE(m, SpvOpSelect, m->real, ordinary, worst, nearest));
}

static void rewrite(struct model *m, struct editor *e, const struct error *error, const uint32_t *old)
{
    m->f = (struct code){.e = e};
    m->boolean = scalar_type(e, KIND_BOOL, 0);
    m->word = scalar_type(e, KIND_INT, 32);
    m->wide_word = scalar_type(e, KIND_INT, 64);
    m->real = scalar_type(e, KIND_FLOAT, 32);
    m->wide = scalar_type(e, KIND_FLOAT, 64);
    uint32_t lanes = shape_of(e, old[1]).lanes;
    uint32_t parts[MAX_LANES] = {0};
    for (uint32_t i = 0; i < lanes; i++)
        parts[i] = worst_value(m, error, emit_lane(&m->f, old[5], i));
    uint32_t result = emit_vector(&m->f, 0, parts, lanes);
    emit_as(&m->f, old[2], SpvOpCopyObject, old[1], &result, 1);
    replace_with_code(old, &m->f);
}

static const struct error *error_of(const char *gpu, const uint32_t *instruction)
{
    for (size_t i = 0; opcode_of(instruction) == SpvOpExtInst && i < COUNT_OF(errors); i++)
        if (errors[i].instruction == instruction[4] && !strcmp(errors[i].gpu, gpu))
            return &errors[i];
    return NULL;
}

static void rewrite_module(struct editor *e, const void *model)
{
    struct model m = *(const struct model *)model;
    FOR_MODULE (inst, e->m) {
        const struct error *error = error_of(m.gpu, inst);
        if (error)
            rewrite(&m, e, error, inst);
    }
}

struct words model_gpu(struct words module, const char *gpu, uint64_t seed)
{
    return edit_module(module, rewrite_module, &(struct model){.gpu = gpu, .parity = seed & 1});
}

// Floating-point atomics, as a loop that computes the new value and stores it if the old one is still there.
// It compares bits, so a NaN in memory ends the loop like any other value.
#include "passes/builtins/makers.h"

// The integer that is exchanged. A half is a part of one, since integer atomics have at least 32 bits.
struct word {
    uint32_t type, pointer;
    uint32_t shift; // of the half in the word; zero if the value fills it
};

// As on every OpenCL device that takes SPIR-V, the half at the lower address is taken to be in the low bits.
static struct word locate_half(struct code *f, uint32_t pointer)
{
    struct editor *e = f->e;
    uint32_t uint = scalar_type(e, KIND_INT, 32);
    uint32_t size = scalar_type(e, KIND_INT, e->m->pointer_bits);
    uint32_t halves = emit_pointer_cast(f, pointer, scalar_type(e, KIND_INT, 16));
    uint32_t address = EMIT(f, SpvOpConvertPtrToU, size, halves);
    uint32_t one = int_constant(e, size, 1);
    uint32_t index = EMIT(f, SpvOpShiftRightLogical, size, address, one);
    uint32_t odd = EMIT(f, SpvOpBitwiseAnd, size, index, one);
    uint32_t back = EMIT(f, SpvOpSNegate, size, odd);
    uint32_t first = EMIT(f, SpvOpPtrAccessChain, type_of(e, halves), halves, back);
    uint32_t narrow_odd = emit_resize(f, uint, odd, false);
    uint32_t shift = EMIT(f, SpvOpIMul, uint, narrow_odd, uint_constant(e, 16));
    return (struct word){uint, emit_pointer_cast(f, first, uint), shift};
}

static struct word locate_word(struct code *f, uint32_t pointer, uint32_t bits)
{
    if (bits == 16)
        return locate_half(f, pointer);
    if (bits == 64)
        need_capability(f->e, SpvCapabilityInt64Atomics);
    uint32_t type = scalar_type(f->e, KIND_INT, bits);
    return (struct word){type, emit_pointer_cast(f, pointer, type), 0};
}

uint32_t lower_atomic(struct linker *l, const struct request *r)
{
    struct shape s = shape_of(l->e, r->result_type);
    if (!is_of_kind(s, KIND_FLOAT) || s.lanes != 1 || !shape_of(l->e, r->types[0]).is_pointer ||
        r->types[1] != r->result_type)
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t scope = uint_constant(l->e, r->literals[0]);
    uint32_t semantics = uint_constant(l->e, r->literals[1]);
    uint32_t relaxed = uint_constant(l->e, SpvMemorySemanticsMaskNone);
    uint32_t bits_type = scalar_type(l->e, KIND_INT, s.bits);
    struct word w = locate_word(&f, f.parameters[0], s.bits);
    uint32_t first = EMIT(&f, SpvOpAtomicLoad, w.type, w.pointer, scope, relaxed);
    uint32_t loop = new_ids(l->e, 0, 1);
    uint32_t done = new_ids(l->e, 0, 1);
    uint32_t found = new_ids(l->e, w.type, 1);
    PUT(&f, SpvOpBranch, loop);

    PUT(&f, SpvOpLabel, loop);
    uint32_t expected = EMIT(&f, SpvOpPhi, w.type, first, f.first_block, found, loop);
    uint32_t old_bits = expected;
    if (w.shift)
        old_bits = emit_resize(&f, bits_type, EMIT(&f, SpvOpShiftRightLogical, w.type, expected, w.shift), false);
    uint32_t old = emit_bitcast(&f, r->result_type, old_bits);
    uint32_t combined = emit_library_call(l, &f, request_row(r)->name, r->result_type, WORDS(old, f.parameters[1]));
    uint32_t wanted = emit_bitcast(&f, bits_type, combined);
    if (w.shift) {
        uint32_t change = emit_resize(&f, w.type, EMIT(&f, SpvOpBitwiseXor, bits_type, old_bits, wanted), false);
        uint32_t in_place = EMIT(&f, SpvOpShiftLeftLogical, w.type, change, w.shift);
        wanted = EMIT(&f, SpvOpBitwiseXor, w.type, expected, in_place);
    }
    emit_as(&f, found, SpvOpAtomicCompareExchange, w.type,
            WORDS(w.pointer, scope, semantics, relaxed, wanted, expected));
    uint32_t stored = EMIT(&f, SpvOpIEqual, scalar_type(l->e, KIND_BOOL, 0), found, expected);
    PUT(&f, SpvOpBranchConditional, stored, done, loop);

    PUT(&f, SpvOpLabel, done);
    return end_helper(&f, old);
}

// Changes a module by whole operands and instructions. Nearly every change of bytes alone ends in the reader.
#include "measure/random.h"
#include "spirv/module.h"

#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

enum { MAX_WORDS = 1 << 16, BOUND_WORD = 3 };

struct draft {
    uint32_t words[MAX_WORDS];
    uint32_t starts[MAX_WORDS];
    size_t count, instructions, room;
    struct random random;
};

static size_t below(struct draft *d, size_t limit)
{
    return random_bits(&d->random) % limit;
}

static bool find_instructions(struct draft *d)
{
    d->instructions = 0;
    size_t at = HEADER_WORDS;
    for (; at < d->count && length_of(d->words + at); at += length_of(d->words + at))
        d->starts[d->instructions++] = (uint32_t)at;
    return at == d->count && d->instructions;
}

static uint32_t *any_instruction(struct draft *d)
{
    return d->words + d->starts[below(d, d->instructions)];
}

// Another instruction of the same opcode, if one turns up.
static uint32_t *sibling(struct draft *d, const uint32_t *inst)
{
    uint32_t *other = any_instruction(d);
    for (int tries = 0; tries < 40 && (other == inst || opcode_of(other) != opcode_of(inst)); tries++)
        other = any_instruction(d);
    return other;
}

// Opens a gap of `added` words at `at`, in the place of `removed` ones.
static bool splice(struct draft *d, uint32_t *at, size_t removed, size_t added)
{
    if (d->count - removed + added > d->room)
        return false;
    memmove(at + added, at + removed, (size_t)(d->words + d->count - at - removed) * sizeof *at);
    d->count += added - removed;
    return true;
}

static void change_operand(struct draft *d, uint32_t *inst)
{
    static const uint32_t edges[] = {0, 1, 2, 3, 4, 8, 16, 32, 64, 0xffff, 0x3fffff, 0x7fffffff, UINT32_MAX};
    size_t at = 1 + below(d, length_of(inst) - 1);
    const uint32_t *other = sibling(d, inst);
    const uint32_t choices[] = {
        other[at < length_of(other) ? at : 0],
        other[below(d, length_of(other))],
        (uint32_t)below(d, (size_t)d->words[BOUND_WORD] + 1),
        inst[at] + (uint32_t)below(d, 7) - 3,
        (uint32_t)below(d, 205), // OpenCL.std's instructions
        edges[below(d, COUNT_OF(edges))],
    };
    inst[at] = choices[below(d, COUNT_OF(choices))];
}

// The copy has a result of its own, and stands before the original or anywhere.
static void repeat(struct draft *d, uint32_t *inst)
{
    uint32_t length = length_of(inst);
    uint32_t *copy = below(d, 4) ? inst : any_instruction(d);
    if (!splice(d, copy, 0, length))
        return;
    memmove(copy, copy <= inst ? inst + length : inst, length * sizeof *inst);
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(copy));
    if (g && g->has_result && length > 1U + g->has_type)
        copy[1 + g->has_type] = d->words[BOUND_WORD]++;
}

static void change(struct draft *d)
{
    uint32_t *inst = any_instruction(d);
    uint32_t length = length_of(inst);
    size_t kind = below(d, 16);
    if (kind == 0) {
        splice(d, inst, length, 0);
    } else if (kind <= 2) {
        repeat(d, inst);
    } else if (kind == 3) {
        *inst = first_word(core_grammar.instructions[below(d, core_grammar.count)].opcode, length);
    } else if (kind == 4) {
        *inst = first_word((opcode_of(inst) + below(d, 9) - 4) & SpvOpCodeMask, length);
    } else if (kind == 5 && splice(d, inst + length, 0, 1)) {
        inst[length] = inst[length - 1];
        *inst = first_word(opcode_of(inst), length + 1);
    } else if (kind == 6 && length > 1) {
        splice(d, inst + length - 1, 1, 0);
        *inst = first_word(opcode_of(inst), length - 1);
    } else if (kind == 7) {
        d->words[1] = SPIRV_VERSION(1, below(d, 7));
        d->words[2] = (uint32_t)below(d, 256);
    } else if (kind == 8 && length > 1) {
        LLVMFuzzerMutate((uint8_t *)(inst + 1), (length - 1) * sizeof *inst, (length - 1) * sizeof *inst);
    } else if (length > 1) {
        change_operand(d, inst);
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    static struct draft d;
    d.random = (struct random){seed};
    if (size > max_size || max_size > sizeof d.words || !below(&d, 8))
        return LLVMFuzzerMutate(data, size, max_size);
    d.count = size / sizeof *d.words;
    d.room = max_size / sizeof *d.words;
    memcpy(d.words, data, size);
    if (!find_instructions(&d))
        return LLVMFuzzerMutate(data, size, max_size);
    change(&d);
    memcpy(data, d.words, d.count * sizeof *d.words);
    return d.count * sizeof *d.words;
}

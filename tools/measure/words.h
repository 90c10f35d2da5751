// A growing list of SPIR-V words.
#ifndef SUITE_WORDS_H
#define SUITE_WORDS_H

#include <spirv/unified1/spirv.h>

#include "measure/util.h"

enum { HEADER_WORDS = 5, BOUND_WORD = 3 };

struct words {
    uint32_t *data;
    size_t count;
    size_t capacity;
};

void put_words(struct words *list, const uint32_t *data, size_t count);

// Adds an instruction; the first word given is its bare opcode.
void put_instruction(struct words *list, const uint32_t *data, size_t count);

// Adds a string, or more words, to the instruction that begins at `start` and ends the list.
void extend_with_string(struct words *list, size_t start, const char *text);
void extend_instruction(struct words *list, size_t start, const uint32_t *data, size_t count);

#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)
#define EMIT(list, ...) put_instruction(list, WORDS(__VA_ARGS__))

// The id of a type or constant in `list`, added with the id *next_id if it is new. The instruction given has 0 as
// its result id.
uint32_t declare(struct words *list, uint32_t *next_id, const uint32_t *data, size_t count);

// Gives a module new contents after its header, and frees the two lists.
void refill_module(struct words *module, uint32_t bound, struct words globals, struct words code);

static inline SpvOp opcode_of(const uint32_t *instruction)
{
    return (SpvOp)(instruction[0] & SpvOpCodeMask);
}

static inline size_t length_of(const uint32_t *instruction)
{
    return instruction[0] >> SpvWordCountShift;
}

#endif

// The parts of an instruction that can be read without its module.
#include "spirv/module.h"

#include <string.h>

uint32_t result_of(const uint32_t *inst)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode_of(inst));
    return g && g->has_result ? inst[1 + g->has_type] : 0;
}

const char *opcode_name(uint32_t opcode)
{
    const struct grammar_instruction *g = grammar_find(&core_grammar, opcode);
    return g ? g->name : "an unknown instruction";
}

uint32_t string_words(const uint32_t *inst, uint32_t at)
{
    for (uint32_t i = at; i < length_of(inst); i++)
        for (unsigned shift = 0; shift < 32; shift += 8)
            if (!(inst[i] >> shift & 0xff))
                return i + 1 - at;
    return 0;
}

const char *string_at(struct context *c, const uint32_t *inst, uint32_t at)
{
    size_t size = 4 * (size_t)string_words(inst, at);
    char *text = allocate(c, size + 1, 1);
    for (size_t i = 0; i < size; i++)
        text[i] = (char)(inst[at + i / 4] >> 8 * (i % 4));
    return text;
}

void words_add_string(struct context *c, struct words *words, const char *text)
{
    size_t length = strlen(text);
    for (size_t start = 0; start <= length; start += 4) {
        uint32_t word = 0;
        for (size_t i = start; i < start + 4 && i < length; i++)
            word |= (uint32_t)(unsigned char)text[i] << 8 * (i - start);
        words_add(c, words, &word, 1);
    }
}

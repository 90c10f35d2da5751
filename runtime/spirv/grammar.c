#include "spirv/grammar.h"

#include <string.h>

const struct grammar_instruction *grammar_find_name(const struct grammar *g, const char *name, size_t length)
{
    for (uint32_t i = 0; i < g->count; i++) {
        const char *known = g->instructions[i].name;
        if (strncmp(known, name, length) == 0 && known[length] == '\0')
            return &g->instructions[i];
    }
    return NULL;
}

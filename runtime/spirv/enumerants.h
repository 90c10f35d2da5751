// Names from Khronos' grammar, as tables that utils/grammar/enumerants.py writes.
#ifndef CLCSPV_ENUMERANTS_H
#define CLCSPV_ENUMERANTS_H

#include <stddef.h>
#include <stdint.h>

struct enumerant {
    const char *name;       // NULL ends a table; an alias follows its first name
    const char *extensions; // those that bring it, separated by spaces
    uint32_t value;
    uint32_t implied_count;
    uint32_t implied[4]; // the capabilities that a capability declares
};

extern const struct enumerant capability_enumerants[];
extern const struct enumerant variable_enumerants[];
extern const struct enumerant stage_enumerants[];

// NULL if the grammar has no such value.
static inline const struct enumerant *find_enumerant(const struct enumerant *table, uint32_t value)
{
    for (; table->name; table++)
        if (table->value == value)
            return table;
    return NULL;
}

#endif

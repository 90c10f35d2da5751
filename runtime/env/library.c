#include "env/library.h"

#include <inttypes.h>
#include <stdio.h>

#define PROPERTY_PREFIX "clcspv."
#define CHECKSUM_PREFIX PROPERTY_PREFIX "checksum="

struct shape library_shape(const struct library *library, uint32_t type)
{
    return module_shape(&library->module, type);
}

const char *library_property(const struct library *library, const char *key)
{
    size_t length = strlen(key);
    for (uint32_t i = 0; i < library->properties.count; i++) {
        const char *property = library->properties.items[i];
        if (strncmp(property, key, length) == 0 && property[length] == '=')
            return property + length + 1;
    }
    return NULL;
}

// Fletcher's two sums, of every word but those of the instruction that holds them.
static void check_sums(struct context *c, const struct module *m, const uint32_t *holder, const char *expected)
{
    const uint32_t *const spans[][2] = {{m->words, holder}, {holder + length_of(holder), m->end}};
    uint64_t sum = 0;
    uint64_t sum_of_sums = 0;
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
#pragma GCC unroll 8
        for (const uint32_t *word = spans[i][0]; word < spans[i][1]; word++) {
            sum += *word;
            sum_of_sums += sum;
        }
    }
    char found[33];
    snprintf(found, sizeof found, "%016" PRIx64 "%016" PRIx64, sum, sum_of_sums);
    if (strcmp(found, expected) != 0)
        fail(c, CLCSPV_BAD_LIBRARY, "builtin library: its checksum shows that it has changed since it was built");
}

bool library_assumes(const struct library *library, const char *property)
{
    const char *value = library_property(library, property);
    return value && strcmp(value, "yes") == 0;
}

static void read_properties(struct context *c, struct library *library)
{
    const struct module *m = &library->module;
    FOR_INSTRUCTIONS (inst, m->words + HEADER_WORDS, m->section_end[SECTION_SOURCE]) {
        const char *text = opcode_of(inst) == SpvOpSourceExtension ? string_at(c, inst, 1) : "";
        if (starts_with(text, CHECKSUM_PREFIX))
            check_sums(c, m, inst, text + strlen(CHECKSUM_PREFIX));
        else if (starts_with(text, PROPERTY_PREFIX))
            *LIST_ADD(c, library->properties) = text + strlen(PROPERTY_PREFIX);
    }
    if (!library_property(library, "target"))
        fail(c, CLCSPV_BAD_LIBRARY, "not a builtin library: the module names no target");
    const char *native = library_property(library, "native");
    const char *internal = library_property(library, "internal");
    if ((native && !builtin_set_parse(&library->native, native, c->log)) ||
        (internal && !builtin_set_parse(&library->internal, internal, c->log)))
        fail(c, CLCSPV_BAD_LIBRARY, "the library's native list cannot be read; it may come from another release");
    library->divides_exactly = library_assumes(library, "exact_division");
    library->roots_exactly = library_assumes(library, "exact_sqrt");
    library->works_in_double = library_assumes(library, "fp64");
    const char *vectors = library_property(library, "vectors");
    library->widens = !vectors || strcmp(vectors, "lanes") != 0;
}

static void add_overload(struct context *c, struct library *library, const struct function *f, const char *name,
                         size_t length)
{
    const uint32_t *type = module_definition(&library->module, f->start[4]);
    struct overload *overload = LIST_ADD(c, library->overloads);
    overload->function = f;
    overload->signature.result = library_shape(library, type[2]);
    overload->signature.count = f->parameter_count;
    for (uint32_t i = 0; i < f->parameter_count; i++)
        overload->signature.parameters[i] = library_shape(library, type[3 + i]);
    overload->next = key_map_get(&library->by_name, name, length);
    key_map_set(c, &library->by_name, name, length, library->overloads.count);
}

void library_read_in_place(struct context *c, struct library *library, uint32_t *data, size_t size)
{
    *library = (struct library){0};
    const struct module *m = &library->module;
    module_read_in_place(c, &library->module, data, size, CLCSPV_BAD_LIBRARY);
    read_properties(c, library);
    if (m->has_unknown)
        fail(c, CLCSPV_BAD_LIBRARY, "the library holds an instruction that this linker does not know");
    for (uint32_t i = 0; i < m->functions.count; i++) {
        const struct function *f = &m->functions.items[i];
        const char *symbol = module_linkage_name(c, m, f->id, SpvLinkageTypeExport);
        if (!symbol || f->parameter_count > MAX_ARGUMENTS)
            continue;
        size_t length = 0;
        const char *name = unmangled(symbol, &length);
        if (length <= strlen(RESERVED_PREFIX) || !is_reserved(name))
            continue;
        if (strcmp(symbol, "_Z14__clc_any_laneb") == 0)
            library->any_lane = f->id;
        add_overload(c, library, f, name + strlen(RESERVED_PREFIX), length - strlen(RESERVED_PREFIX));
    }
}

// A private pointer of the library is an output, which the adapter can store through any pointer.
static bool accepts(struct shape parameter, struct shape argument, uint32_t lanes)
{
    if (parameter.is_pointer != argument.is_pointer || parameter.kind == KIND_OTHER)
        return false;
    if (parameter.is_pointer && parameter.storage == SpvStorageClassFunction)
        return is_value((struct shape){.kind = parameter.kind});
    if (parameter.is_pointer && (lanes > 1 || parameter.storage != argument.storage))
        return false;
    return same_element(parameter, argument) &&
           (argument.lanes == parameter.lanes || (lanes > 1 && argument.lanes == lanes));
}

static bool matches(const struct signature *known, const struct signature *call, uint32_t lanes)
{
    if (known->count != call->count || known->result.is_pointer || call->result.is_pointer ||
        known->result.kind == KIND_OTHER || !same_element(known->result, call->result) ||
        known->result.lanes * lanes != call->result.lanes)
        return false;
    for (uint32_t i = 0; i < call->count; i++)
        if (!accepts(known->parameters[i], call->parameters[i], lanes))
            return false;
    return true;
}

static bool takes_vectors(const struct signature *s)
{
    for (uint32_t i = 0; i < s->count; i++)
        if (s->parameters[i].lanes > 1)
            return true;
    return false;
}

const struct overload *library_find(const struct library *library, const char *name, const struct signature *call,
                                    uint32_t *lanes)
{
    const struct overload *lanewise = NULL;
    bool whole_vectors = false;
    for (uint32_t next = key_map_get(&library->by_name, name, strlen(name)); next;) {
        const struct overload *overload = &library->overloads.items[next - 1];
        if (matches(&overload->signature, call, 1)) {
            *lanes = 1;
            return overload;
        }
        whole_vectors |= takes_vectors(&overload->signature);
        if (matches(&overload->signature, call, call->result.lanes))
            lanewise = overload;
        next = overload->next;
    }
    // A builtin with vector overloads, such as normalize, does not work lane by lane.
    *lanes = call->result.lanes;
    return whole_vectors ? NULL : lanewise;
}

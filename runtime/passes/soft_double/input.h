// What soft double, and the passes that prepare for it, ask of their input.
#ifndef CLCSPV_SOFT_INPUT_H
#define CLCSPV_SOFT_INPUT_H

#include "passes/pass.h"

// Fails with the word offset of `inst` and what cannot be done.
PRINTF_LIKE(3, 4) _Noreturn void refuse_soft(const struct editor *e, const uint32_t *inst, const char *format, ...);
// The name of an instruction, or of the extended instruction that it calls.
const char *title_of(const struct editor *e, const uint32_t *inst);

// The set of the types that are double or have one in them. A pointer has none. It fails if a type holds itself, so
// a later walk through a type ends.
struct id_map find_types_with_doubles(const struct editor *e);

// Stands for the member in a decoration of a whole type, or of any other id.
#define WHOLE UINT32_MAX

struct key_map index_decorations(const struct editor *e);
// The first operand of a decoration plus one, 1 if it has no operand, or zero if there is no such decoration.
uint32_t decoration_of(const struct key_map *index, uint32_t id, uint32_t member, uint32_t decoration);

// Whether an instruction that the grammar may lack has a result type and a result.
bool gives_value(const struct module *m, const uint32_t *inst);
// As find_id_operands(), but with the operands of non-semantic instructions and of those in spirv/newer.h. Gives false
// for any other instruction that hides ids, and then lists each word that may be one.
bool find_operands(const struct editor *e, const uint32_t *inst, struct words *positions);

bool is_replicated(const uint32_t *inst);
// The id of a part of a composite constant. It is zero for a null or undefined constant, and if `constant` is zero.
uint32_t constant_part(const struct editor *e, uint32_t constant, uint32_t index);

#endif

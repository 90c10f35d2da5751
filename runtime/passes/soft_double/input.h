// Questions about the input module, for soft double and the passes that run before it.
#ifndef CLCSPV_SOFT_INPUT_H
#define CLCSPV_SOFT_INPUT_H

#include "passes/pass.h"

// Fails with the word offset of `inst`, and a message that names what soft double cannot do.
PRINTF_LIKE(3, 4) _Noreturn void refuse_soft(const struct editor *e, const uint32_t *inst, const char *format, ...);
// The name of an instruction, or of the extended instruction that it calls.
const char *title_of(const struct editor *e, const uint32_t *inst);

// The set of the types that are double or contain a double. A pointer contains none. Fails if a type contains itself,
// so that every later walk through a type ends.
struct id_map find_types_with_doubles(const struct editor *e);

// The `member` of a decoration that is not on a structure's member.
#define WHOLE UINT32_MAX

struct key_map index_decorations(const struct editor *e);
// Returns one plus the decoration's first operand, 1 if the decoration has no operand, and zero if `id` lacks it.
uint32_t decoration_of(const struct key_map *index, uint32_t id, uint32_t member, uint32_t decoration);

// Whether an instruction that the grammar may lack has a result type and a result.
bool gives_value(const struct module *m, const uint32_t *inst);
// As find_id_operands(), but also for non-semantic instructions and those in spirv/newer.h. For any other instruction
// whose operands are not known, returns false and lists each word that may be an id.
bool find_operands(const struct editor *e, const uint32_t *inst, struct words *positions);

bool is_replicated(const uint32_t *inst);
// The id of a part of a composite constant. Zero if the constant is OpConstantNull, OpUndef or the id zero.
uint32_t constant_part(const struct editor *e, uint32_t constant, uint32_t index);

#endif

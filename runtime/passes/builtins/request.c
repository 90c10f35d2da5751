#include "passes/builtins/request.h"

const struct builtin_row *request_row(const struct request *r)
{
    return r->opcode == SpvOpExtInst ? extended_builtin(r->number) : core_builtin(r->opcode);
}

bool must_round(const struct linker *l, const struct request *r)
{
    return l->options->correctly_rounded && request_row(r)->has_rounded_form &&
           shape_of(l->e, r->result_type).bits < 64;
}

void begin_request(struct linker *l, struct code *f, const struct request *r)
{
    begin_helper(l->e, f, 0, request_row(r)->name, r->result_type, r->types, r->count);
}

const uint32_t *extended_instruction(struct linker *l, uint32_t number, uint32_t type, const uint32_t *operands,
                                     uint32_t count)
{
    uint32_t *inst = allocate(l->c, 5 + count, sizeof *inst);
    inst[0] = first_word(SpvOpExtInst, 5 + count);
    inst[1] = type;
    inst[4] = number;
    memcpy(inst + 5, operands, count * sizeof *inst);
    return inst;
}

uint32_t emit_extended(struct linker *l, struct code *f, uint32_t number, uint32_t type, const uint32_t *operands,
                       uint32_t count)
{
    return l->copier.emit_extended(&l->copier, f, extended_instruction(l, number, type, operands, count));
}

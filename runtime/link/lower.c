// Decides what becomes of each builtin instruction.
#include "link/lower.h"

#include <stdio.h>

bool is_native(const struct linker *l, uint32_t builtin, struct shape type)
{
    if (builtin_set_has(&l->options->software, builtin, type))
        return false;
    return builtin_set_has(&l->options->native, builtin, type) || builtin_set_has(&l->library->native, builtin, type);
}

const char *request_name(const struct request *r)
{
    return r->opcode == SpvOpExtInst ? grammar_find(&opencl_grammar, r->number)->name : opcode_name(r->opcode);
}

void begin_request(struct linker *l, struct code *f, const struct request *r)
{
    begin_helper(l, f, 0, request_name(r), r->result_type, r->types, r->count);
}

// Reads the operands of an OpenCL.std instruction. Returns false for one that is never lowered.
static bool decode_extended(struct linker *l, const uint32_t *inst, struct request *r, struct call *call)
{
    const struct grammar_instruction *g = grammar_find(&opencl_grammar, inst[4]);
    if (!g || g->opcode == OpenCLstd_Printf)
        return false;
    if (length_of(inst) != 5 + strlen(g->operands))
        module_fail(l->c, l->user, l->current, "%s takes %zu operands, not %u", g->name, strlen(g->operands),
                    length_of(inst) - 5);
    r->number = g->opcode;
    for (uint32_t i = 0; g->operands[i]; i++) {
        if (g->operands[i] == 'i')
            call->arguments[call->count++] = inst[5 + i];
        else
            r->literals[0] = inst[5 + i];
    }
    return true;
}

// The type by which a native list names an instruction: that of its first operand, or else of the data it moves.
static struct shape listed_type(const struct linker *l, const struct request *r)
{
    bool loads = r->number == OpenCLstd_Vloadn || r->number == OpenCLstd_Vload_half ||
                 r->number == OpenCLstd_Vload_halfn || r->number == OpenCLstd_Vloada_halfn;
    return shape_of(l, loads || r->number == OpenCLstd_Nan ? r->result_type : r->types[0]);
}

// NOLINTBEGIN(misc-no-recursion): calls are followed to a depth of MAX_CALL_DEPTH

static uint32_t make_function(struct linker *l, const struct request *r)
{
    if (r->relaxed) {
        char name[64];
        snprintf(name, sizeof name, "relaxed_%s", request_name(r));
        uint32_t function = library_call(l, name, r->result_type, r->types, r->count);
        if (function)
            return function;
    }
    return library_call(l, request_name(r), r->result_type, r->types, r->count);
}

struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers)
{
    struct call call = {0};
    struct request r = {.opcode = opcode_of(inst), .relaxed = l->options->relaxed_math && !modifiers.in_library};
    if (r.opcode != SpvOpExtInst || !decode_extended(l, inst, &r, &call))
        return call;
    r.result_type = inst[1];
    r.count = call.count;
    for (uint32_t i = 0; i < call.count; i++) {
        r.types[i] = type_of(l, call.arguments[i]);
        if (!r.types[i] && !l->user->has_unknown)
            module_fail(l->c, l->user, l->current, "an operand of %s is not a value", request_name(&r));
    }
    if (is_native(l, r.number, listed_type(l, &r)))
        return call;

    uint32_t function = key_map_get(&l->lowerings, &r, sizeof r);
    if (!function) {
        function = make_function(l, &r);
        key_map_set(l->c, &l->lowerings, &r, sizeof r, function ? function : LEFT);
    }
    if (!function) {
        char type[SHAPE_TEXT_SIZE];
        shape_text(listed_type(l, &r), type);
        log_add(l->c->log, "word %td: note: %s on %s is left to the driver: the %s library has no such overload",
                l->current - l->user->words, request_name(&r), type, library_property(l->library, "target"));
    }
    call.function = function == LEFT ? 0 : function;
    return call;
}

uint32_t emit_lowered(struct code *f, const uint32_t *inst, struct modifiers modifiers)
{
    struct linker *l = f->l;
    struct call call = lower_instruction(l, inst, modifiers);
    if (call.function)
        return emit_call(f, inst[2], inst[1], call.function, call.arguments, call.count);
    uint32_t start = f->words.count;
    uint32_t id = emit_as(f, inst[2], opcode_of(inst), inst[1], inst + 3, length_of(inst) - 3);
    if (opcode_of(inst) == SpvOpExtInst)
        f->words.items[start + 3] = opencl_set(l);
    struct words *decorations = &l->added[SECTION_DECORATIONS];
    if (modifiers.rounding)
        add_instruction(l, decorations, SpvOpDecorate, WORDS(id, SpvDecorationFPRoundingMode, modifiers.rounding - 1));
    if (modifiers.saturated)
        add_instruction(l, decorations, SpvOpDecorate, WORDS(id, SpvDecorationSaturatedConversion));
    return id;
}

// NOLINTEND(misc-no-recursion)

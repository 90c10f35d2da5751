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

typedef uint32_t maker(struct linker *l, const struct request *r);

static uint32_t call_named(struct linker *l, const struct request *r, const char *name)
{
    return library_call(l, name, r->result_type, r->types, r->count);
}

static uint32_t lower_to_call(struct linker *l, const struct request *r)
{
    char relaxed[64];
    snprintf(relaxed, sizeof relaxed, "relaxed_%s", request_name(r));
    uint32_t function = r->relaxed ? call_named(l, r, relaxed) : 0;
    return function ? function : call_named(l, r, request_name(r));
}

static uint32_t lower_select(struct linker *l, const struct request *r)
{
    return call_named(l, r, shape_of(l, r->result_type).lanes > 1 ? "select_lane" : "select");
}

// Unlike popcount, it may give its result in another width.
static uint32_t lower_bit_count(struct linker *l, const struct request *r)
{
    struct shape result = shape_of(l, r->result_type);
    if (!is_of_kind(result, KIND_INT) || result.lanes != shape_of(l, r->types[0]).lanes ||
        !library_has(l, "popcount", r->types[0], r->types, 1))
        return 0;
    struct code f;
    begin_request(l, &f, r);
    uint32_t count = emit_library_call(&f, "popcount", r->types[0], f.parameters, 1);
    return end_helper(&f, emit_resize(&f, r->result_type, count, false));
}

static maker *extended_maker(uint32_t number)
{
    switch (number) {
    case OpenCLstd_Vloadn:
    case OpenCLstd_Vload_half:
    case OpenCLstd_Vload_halfn:
    case OpenCLstd_Vloada_halfn:
        return lower_load;
    case OpenCLstd_Vstoren:
    case OpenCLstd_Vstore_half:
    case OpenCLstd_Vstore_half_r:
    case OpenCLstd_Vstore_halfn:
    case OpenCLstd_Vstore_halfn_r:
    case OpenCLstd_Vstorea_halfn:
    case OpenCLstd_Vstorea_halfn_r:
        return lower_store;
    case OpenCLstd_Prefetch:
        return lower_prefetch;
    case OpenCLstd_Shuffle:
    case OpenCLstd_Shuffle2:
        return lower_shuffle;
    case OpenCLstd_Select:
        return lower_select;
    default:
        return lower_to_call;
    }
}

static maker *maker_of(const struct request *r)
{
    uint32_t opcode = r->opcode;
    if (opcode == SpvOpExtInst)
        return extended_maker(r->number);
    if (is_conversion(opcode))
        return lower_conversion;
    if (opcode == SpvOpAny || opcode == SpvOpAll)
        return lower_any_or_all;
    if (opcode == SpvOpBitCount)
        return lower_bit_count;
    if (is_integer_dot(opcode))
        return lower_integer_dot;
    if (opcode == SpvOpGroupAsyncCopy)
        return lower_async_copy;
    if (is_collective(opcode))
        return lower_collective;
    return is_float_atomic(opcode) ? lower_atomic : lower_to_call;
}

// The type by which a native list names an instruction: that of its first operand, or else of the data it moves.
static struct shape listed_type(const struct linker *l, const struct request *r)
{
    bool by_result = maker_of(r) == lower_load || is_float_atomic(r->opcode) ||
                     (r->opcode == SpvOpExtInst && r->number == OpenCLstd_Nan);
    return shape_of(l, by_result ? r->result_type : r->types[0]);
}

// A wait serves copies of every type, so it and they stay with the driver together or not at all.
static bool async_copies_stay(const struct linker *l)
{
    struct shape any_type = {.kind = KIND_OTHER};
    return is_native(l, core_builtin(SpvOpGroupAsyncCopy), any_type) &&
           is_native(l, core_builtin(SpvOpGroupWaitEvents), any_type);
}

static bool stays(const struct linker *l, const struct request *r)
{
    struct shape type = listed_type(l, r);
    if (r->opcode == SpvOpExtInst)
        return is_native(l, r->number, type);
    if (r->opcode == SpvOpGroupAsyncCopy || r->opcode == SpvOpGroupWaitEvents)
        return async_copies_stay(l);
    if (r->opcode == SpvOpFDiv && (!l->options->correctly_rounded_division || type.bits != 32))
        return true;
    bool native = is_native(l, core_builtin(r->opcode), type);
    if (!is_conversion(r->opcode))
        return native;
    return (native || is_plain_conversion(l, r)) && (!r->literals[0] || is_native(l, BUILTIN_ROUNDING_MODE, type)) &&
           (!r->literals[1] || is_native(l, BUILTIN_SATURATION, type));
}

// NOLINTBEGIN(misc-no-recursion): calls are followed to a depth of MAX_CALL_DEPTH

struct call lower_instruction(struct linker *l, const uint32_t *inst, struct modifiers modifiers)
{
    struct call call = {0};
    struct request r = {0};
    if (!decode_instruction(l, inst, modifiers, &r, &call) || stays(l, &r))
        return call;
    if (is_collective(r.opcode))
        r.literals[1] = r.opcode == SpvOpGroupBroadcast ? 1 : largest_group(l, modifiers.function);

    uint32_t function = key_map_get(&l->lowerings, &r, sizeof r);
    if (!function) {
        function = maker_of(&r)(l, &r);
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

uint32_t emit_extended(struct code *f, uint32_t number, uint32_t type, const uint32_t *operands, uint32_t count)
{
    uint32_t inst[5 + MAX_ARGUMENTS] = {first_word(SpvOpExtInst, 5 + count), type, 0, 0, number};
    memcpy(inst + 5, operands, count * sizeof *inst);
    return emit_lowered(f, inst, (struct modifiers){0});
}

// NOLINTEND(misc-no-recursion)

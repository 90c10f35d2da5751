// Makes a file for Mesa smaller, since Mesa reads the whole of it at each start. Usage: compact IN.spv OUT.spv
//
// The linker does not write this form, which suits Mesa but not every driver. spirv-opt cannot reach it: it removes
// dead insertions only from shaders, and inlines either nothing or everything.
#include "base/files.h"
#include "spirv/editor.h"

#include <errno.h>
#include <stdlib.h>

// For each id, how many operands in functions name it.
static struct id_map count_uses(struct editor *e)
{
    struct id_map uses = {0};
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, e->m->section_end[SECTION_GLOBALS], e->m->end) {
        find_id_operands(e->c, e->m, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++)
            id_map_set(e->c, &uses, inst[positions.items[i]], id_map_get(&uses, inst[positions.items[i]]) + 1);
    }
    return uses;
}

static bool inserts_lane(const uint32_t *inst, uint32_t lane)
{
    return inst && opcode_of(inst) == SpvOpCompositeInsert && inst[5] == lane;
}

// If `last` ends a chain of insertions that fills a whole vector, lane by lane, one instruction takes their place.
static void construct_vector(struct editor *e, const struct id_map *uses, const uint32_t *last)
{
    struct shape vector = shape_of(e, last[1]);
    if (!is_value(vector))
        return;
    const uint32_t *chain[MAX_LANES] = {0};
    uint32_t operands[2 + MAX_LANES] = {last[1], last[2]};
    const uint32_t *inst = last;
    for (uint32_t lane = vector.lanes; lane--; inst = module_definition(e->m, inst[4])) {
        if (!inserts_lane(inst, lane) || (inst != last && id_map_get(uses, inst[2]) != 1))
            return;
        chain[lane] = inst;
        operands[2 + lane] = inst[3];
    }
    for (uint32_t lane = 0; lane + 1 < vector.lanes; lane++)
        delete_instruction(e, chain[lane]);
    replace_instruction(e, last, SpvOpCompositeConstruct, operands, 2U + vector.lanes);
}

static const uint32_t *after(const uint32_t *inst)
{
    return inst + length_of(inst);
}

// The function to which this one only passes its parameters, or zero.
static uint32_t forwarded_to(const struct function *f)
{
    const uint32_t *call = after(f->start);
    while (opcode_of(call) == SpvOpFunctionParameter || opcode_of(call) == SpvOpLabel)
        call = after(call);
    if (opcode_of(call) != SpvOpFunctionCall || opcode_of(after(call)) != SpvOpReturnValue ||
        after(call)[1] != call[2] || length_of(call) != 4 + f->parameter_count)
        return 0;
    const uint32_t *parameter = after(f->start);
    for (uint32_t i = 0; i < f->parameter_count; i++, parameter = after(parameter))
        if (call[4 + i] != parameter[2])
            return 0;
    return call[3];
}

static bool is_export(struct editor *e, uint32_t function)
{
    return module_linkage_name(e->c, e->m, function, SpvLinkageTypeExport);
}

// Gives a vector export's name to the helper that does all its work. A scalar one keeps its forwarder: rusticl 25
// inlines an export only if it is short, but a helper if it is marked so.
static void drop_forwarders(struct editor *e, const struct id_map *uses)
{
    struct id_map heirs = {0}; // export -> helper
    struct id_map taken = {0};
    FOR_FUNCTIONS (f, e->m) {
        bool may_go = is_export(e, f->id) && !id_map_get(uses, f->id) && shape_of(e, f->start[1]).lanes > 1;
        uint32_t helper = may_go ? forwarded_to(f) : 0;
        if (!helper || is_export(e, helper) || id_map_get(&taken, helper))
            continue;
        id_map_set(e->c, &heirs, f->id, helper);
        id_map_set(e->c, &taken, helper, 1);
        replace_instructions(e, f->start, f->end, (struct words){0});
    }
    FOR_INSTRUCTIONS (inst, e->m->words + HEADER_WORDS, e->m->section_end[SECTION_DECORATIONS]) {
        uint32_t opcode = opcode_of(inst);
        if (opcode == SpvOpName && id_map_get(&taken, inst[1])) {
            delete_instruction(e, inst);
        } else if ((opcode == SpvOpName || opcode == SpvOpDecorate) && id_map_get(&heirs, inst[1])) {
            struct words moved = {0};
            words_add(e->c, &moved, inst, length_of(inst));
            moved.items[1] = id_map_get(&heirs, inst[1]);
            replace_instructions(e, inst, after(inst), moved);
        }
    }
}

struct job {
    struct bytes input;
    const char *output;
};

static void compact(struct context *c, void *argument)
{
    const struct job *job = argument;
    struct module m;
    module_read(c, &m, job->input.data, job->input.size, CLCSPV_BAD_MODULE);
    struct editor e;
    editor_open(&e, c, &m);
    struct id_map uses = count_uses(&e);
    FOR_MODULE (inst, &m)
        if (opcode_of(inst) == SpvOpCompositeInsert)
            construct_vector(&e, &uses, inst);
    drop_forwarders(&e, &uses);
    struct words output = write_module(&e);
    if (!write_file(job->output, output.items, output.count * sizeof *output.items))
        fail(c, CLCSPV_BAD_ARGUMENT, "cannot write %s: %s", job->output, strerror(errno));
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("Usage: compact IN.spv OUT.spv\n", stderr);
        return 2;
    }
    struct job job = {.output = argv[2]};
    if (!read_file(argv[1], &job.input)) {
        perror(argv[1]);
        return 1;
    }
    clcspv_log log = {0};
    clcspv_result result = run_job(&log, compact, &job);
    fputs(log_text(&log), stderr);
    free(log.text);
    free(job.input.data);
    return result != CLCSPV_OK;
}

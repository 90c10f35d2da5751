#include "layers/opencl/trace/leftovers.h"

#include "api/library.h"
#include "common/trace_format.h"
#include "env/options.h"
#include "layers/opencl/trace/reach.h"

#include <stdlib.h>

#define IMAGES "images"
#define ATOMICS "atomics"
#define SUB_GROUPS "sub-groups"
#define VENDORS "vendors' builtins"
#define GROUP_SUMS "work-group sums"

// For source, and for the functions that a module imports.
static const struct {
    const char *prefix, *leftover;
} by_name[] = {
    {"read_image", IMAGES},
    {"write_image", IMAGES},
    {"atom_", ATOMICS},
    {"atomic_", ATOMICS},
    {"sub_group_", SUB_GROUPS},
    {"intel_sub_group_", SUB_GROUPS},
    {"get_sub_group_", SUB_GROUPS},
    {"get_max_sub_group_size", SUB_GROUPS},
    {"get_num_sub_groups", SUB_GROUPS},
    {"work_group_reduce_add", GROUP_SUMS},
    {"work_group_scan_", GROUP_SUMS},
    {"get_local_", GROUP_SIZE_LEFTOVER},
    {"get_group_id", GROUP_SIZE_LEFTOVER},
    {"get_num_groups", GROUP_SIZE_LEFTOVER},
    {"amd_", VENDORS},
    {"arm_", VENDORS},
    {"__builtin_amdgcn_", VENDORS},
    {"__asm", VENDORS},
};

struct range {
    uint32_t first, last;
    const char *leftover;
};

static const struct range by_opcode[] = {
    {SpvOpImageSampleImplicitLod, SpvOpImageWrite, IMAGES},
    {SpvOpAtomicLoad, SpvOpAtomicXor, ATOMICS},
    {SpvOpAtomicFlagTestAndSet, SpvOpAtomicFlagClear, ATOMICS},
    {SpvOpAtomicFMinEXT, SpvOpAtomicFMaxEXT, ATOMICS},
    {SpvOpAtomicFAddEXT, SpvOpAtomicFAddEXT, ATOMICS},
    {SpvOpGroupNonUniformElect, SpvOpGroupNonUniformQuadSwap, SUB_GROUPS},
    {SpvOpGroupNonUniformRotateKHR, SpvOpGroupNonUniformRotateKHR, SUB_GROUPS},
    {SpvOpSubgroupShuffleINTEL, SpvOpSubgroupImageMediaBlockWriteINTEL, SUB_GROUPS},
};

static const struct range by_variable[] = {
    {SpvBuiltInNumWorkgroups, SpvBuiltInLocalInvocationId, GROUP_SIZE_LEFTOVER},
    {SpvBuiltInLocalInvocationIndex, SpvBuiltInLocalInvocationIndex, GROUP_SIZE_LEFTOVER},
    {SpvBuiltInSubgroupSize, SpvBuiltInSubgroupLocalInvocationId, SUB_GROUPS},
};

// The leftovers of one kernel.
struct finding {
    struct context *c;
    const char *kernel;
    const struct link_options *link; // NULL if the kernel has the driver's builtins
    const struct builtin_set *listed;
    LIST(const char *) names;
};

struct job {
    const struct build *build;
    char *kernels;
    LIST(struct finding) findings;
};

static void add_leftover(struct finding *f, const char *name)
{
    for (uint32_t i = 0; i < f->names.count; i++)
        if (strcmp(f->names.items[i], name) == 0)
            return;
    *LIST_ADD(f->c, f->names) = name;
}

static void look_up(struct finding *f, const struct range *ranges, size_t count, uint32_t number)
{
    for (const struct range *r = ranges; r < ranges + count; r++)
        if (number >= r->first && number <= r->last)
            add_leftover(f, r->leftover);
}

// What the device check leaves native is exact, so only the lists of the target and the profile count.
static void note_builtin(struct finding *f, const struct builtin_row *row, struct shape type)
{
    if (f->link && row && row->opcode == SpvOpExtInst && row->lowering == LOWERING_CALL && type.kind == KIND_FLOAT &&
        is_on_native_list(f->link, f->listed, row->number, type))
        add_leftover(f, row->source);
}

static void note_name(void *finding, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(by_name); i++)
        if (starts_with(name, by_name[i].prefix))
            add_leftover(finding, by_name[i].leftover);
    if (strcmp(name, "asm") == 0)
        add_leftover(finding, VENDORS);
    for (const struct builtin_row *row = builtin_rows; row->name; row++)
        for (uint8_t bits = 16; bits <= 64 && row->takes_floats && strcmp(row->source, name) == 0; bits *= 2)
            note_builtin(finding, row, (struct shape){KIND_FLOAT, bits, .lanes = 1});
}

static void note_import(struct finding *f, const char *symbol)
{
    char *name = NULL;
    size_t length = symbol && starts_with(symbol, "_Z") ? strtoul(symbol + 2, &name, 10) : 0;
    if (length && length <= strlen(name))
        note_name(f, format_text(f->c, "%.*s", (int)length, name));
}

static bool is_among_sub_group(const struct module *m, const uint32_t *inst)
{
    const uint32_t *scope =
        opcode_of(inst) >= SpvOpGroupAll && opcode_of(inst) <= SpvOpGroupSMax ? module_definition(m, inst[3]) : NULL;
    return scope && opcode_of(scope) == SpvOpConstant && scope[3] == SpvScopeSubgroup;
}

static void note_function(struct finding *f, const struct module *m, const struct function *function)
{
    note_import(f, module_linkage_name(f->c, m, function->id, SpvLinkageTypeImport));
    struct words positions = {0};
    FOR_INSTRUCTIONS (inst, function->start, function->end) {
        look_up(f, by_opcode, COUNT_OF(by_opcode), opcode_of(inst));
        if (is_among_sub_group(m, inst))
            add_leftover(f, SUB_GROUPS);
        if (module_is_opencl_call(m, inst))
            note_builtin(f, extended_builtin(inst[4]), module_shape(m, inst[1]));
        find_id_operands(f->c, m, inst, &positions);
        for (uint32_t i = 0; i < positions.count; i++) {
            const uint32_t *builtin = module_decoration(m, inst[positions.items[i]], SpvDecorationBuiltIn);
            if (builtin)
                look_up(f, by_variable, COUNT_OF(by_variable), builtin[3]);
        }
    }
}

static void search_module(struct context *c, struct job *job, struct bytes module)
{
    struct module m;
    module_read(c, &m, module.data, module.size, CLCSPV_BAD_MODULE);
    FOR_INSTRUCTIONS (inst, m.words + HEADER_WORDS, m.section_end[SECTION_ENTRY_POINTS]) {
        const char *name = opcode_of(inst) == SpvOpEntryPoint ? string_at(c, inst, 3) : "";
        for (struct finding *f = job->findings.items; f < job->findings.items + job->findings.count; f++) {
            if (strcmp(f->kernel, name) != 0)
                continue;
            struct id_map reached = {0};
            mark_reached_functions(c, &m, inst[2], &reached, 1, 1);
            FOR_FUNCTIONS (function, &m)
                if (id_map_get(&reached, function->id))
                    note_function(f, &m, function);
        }
    }
}

// A kernel may call into any unit of a link.
static void search_units(struct context *c, struct job *job)
{
    struct name_graph graph = {.c = c};
    struct unit unit;
    for (struct bytes rest = job->build->units; take_unit(&rest, &unit);) {
        if (unit.kind == UNIT_IL)
            search_module(c, job, unit.text);
        struct survey survey = {.c = c};
        if (unit.kind == UNIT_SOURCE)
            survey_unit(&survey, &unit);
        for (uint32_t i = 0; i < survey.sources.count; i++)
            add_to_graph(&graph, survey.sources.items[i].text);
    }
    for (struct finding *f = job->findings.items; f < job->findings.items + job->findings.count; f++)
        visit_reached_names(&graph, f->kernel, note_name, f);
}

static void search_build(struct context *c, void *argument)
{
    struct job *job = argument;
    const struct build *build = job->build;
    struct finding blank = {.c = c};
    if (build->made_by != BY_FALLBACK) {
        clcspv_options options = *session()->options;
        options.link.relaxed_math |= (build->flags & RELAXED_MATH) != 0;
        struct link_options *link = allocate(c, 1, sizeof *link);
        *link = options_in_force(&options);
        blank.link = link;
        blank.listed = &session()->libraries[has_wide_pointers(build->device)]->library.native;
    }
    for (char *rest = job->kernels; rest && *rest;) {
        struct finding *f = LIST_ADD(c, job->findings);
        *f = blank;
        f->kernel = strsep(&rest, ";");
        if (f->link && !f->link->strict_arithmetic)
            add_leftover(f, "arithmetic");
        else if (f->link && build->flags & FLUSH_SUBNORMALS)
            add_leftover(f, "subnormals");
    }
    if (!job->findings.count)
        return;
    if (build->module.size)
        search_module(c, job, build->module);
    else
        search_units(c, job);
}

void write_leftovers(struct json *j, const char *key, const struct build *build)
{
    struct job job = {build, .kernels = kernel_names(build->inner)};
    struct context c = {0};
    if (context_run(&c, search_build, &job) == CLCSPV_OK) {
        json_begin_object(j, key);
        for (uint32_t k = 0; k < job.findings.count; k++) {
            const struct finding *f = &job.findings.items[k];
            json_begin_array(j, f->kernel);
            for (uint32_t i = 0; i < f->names.count; i++)
                json_text(j, NULL, f->names.items[i]);
            json_end_array(j);
        }
        json_end_object(j);
    }
    context_release(&c);
    free(job.kernels);
}

#include "toolchain/mend.h"

#include "passes/mending/mending.h"
#include "toolchain/back_end.h"

#include <stdlib.h>

struct mend_job {
    struct bytes module;
    const char *ir;
    bool aliases_by_type;
    uint32_t *mended;
    size_t size;
};

static void run_mend(struct context *c, void *argument)
{
    struct mend_job *job = argument;
    struct module m;
    module_read(c, &m, job->module.data, job->module.size, CLCSPV_BAD_MODULE);
    struct editor e;
    editor_open(&e, c, &m);
    if (job->ir)
        repair_back_end_output(&e, job->ir);
    drop_invalid_annotations(&e);
    bound_dimensions(&e);
    mend_merges_and_phis(&e);
    if (job->aliases_by_type)
        mark_restrict_pointers(&e);
    export_words(c, apply_edit(c, write_module(&e), order_blocks), &job->mended, &job->size);
}

bool mend_module(struct bytes *module, const char *ir, bool aliases_by_type, clcspv_log *log)
{
    struct mend_job job = {.module = *module, .ir = ir, .aliases_by_type = aliases_by_type};
    clcspv_result result = run_job(log, run_mend, &job);
    if (result == CLCSPV_BAD_MODULE)
        log_add(log, "the compiler did not write a whole module");
    free(module->data);
    *module = (struct bytes){(char *)job.mended, job.size};
    return result == CLCSPV_OK;
}

#include "toolchain/disguise.h"

#include "spirv/module.h"

struct job {
    struct bytes module, data;
    char from, to; // the second letter of a name
    bool found;
};

static void rename_all(struct context *c, const struct job *job, const char *symbol)
{
    char *old = format_text(c, "_%c%s", job->from, symbol + 2);
    char *end = job->data.data + job->data.size;
    for (char *at = job->data.data; (at = memmem(at, (size_t)(end - at), old, strlen(old))); at += strlen(old))
        at[1] = job->to;
}

static void visit_overloads(struct context *c, void *argument)
{
    struct job *job = argument;
    struct module m;
    module_read(c, &m, job->module.data, job->module.size, CLCSPV_BAD_MODULE);
    FOR_FUNCTIONS (f, &m) {
        const char *symbol = module_linkage_name(c, &m, f->id, SpvLinkageTypeExport);
        if (!symbol || !starts_with(symbol, "_Z") || symbol[2] < '1' || symbol[2] > '9')
            continue;
        job->found = true;
        if (job->data.size)
            rename_all(c, job, symbol);
    }
}

bool exports_overloads(struct bytes module)
{
    struct job job = {.module = module};
    run_job(NULL, visit_overloads, &job);
    return job.found;
}

void disguise_overloads(struct bytes module, struct bytes data, bool is_hidden)
{
    run_job(NULL, visit_overloads, &(struct job){module, data, is_hidden ? 'Z' : 'Y', .to = is_hidden ? 'Y' : 'Z'});
}

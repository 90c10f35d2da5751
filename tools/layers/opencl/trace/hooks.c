#include "layers/opencl/trace/hooks.h"

#include "layers/opencl/hooks.h"
#include "layers/shared/trace.h"

cl_icd_dispatch untraced;

void hook_trace(cl_icd_dispatch *table)
{
    if (!is_tracing())
        return;
    untraced = *table;
    hook_traced_queries(table);
    hook_traced_memory(table);
    hook_traced_shared(table);
    hook_traced_kernels(table);
    hook_traced_events(table);
    hook_traced_launches(table);
}

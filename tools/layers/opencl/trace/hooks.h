// The trace wraps the layer's own table of calls, so that without a trace none of this folder's hooks runs.
#ifndef CLCSPV_TRACE_HOOKS_H
#define CLCSPV_TRACE_HOOKS_H

#include "layers/opencl/device.h"

// The table as it was. The trace's own calls go to `next`, and so are not recorded.
extern cl_icd_dispatch untraced;

void hook_traced_queries(cl_icd_dispatch *table);  // queries.c
void hook_traced_memory(cl_icd_dispatch *table);   // memory.c
void hook_traced_shared(cl_icd_dispatch *table);   // shared_memory.c
void hook_traced_kernels(cl_icd_dispatch *table);  // arguments.c
void hook_traced_events(cl_icd_dispatch *table);   // events.c
void hook_traced_launches(cl_icd_dispatch *table); // launches.c

#endif

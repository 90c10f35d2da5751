// Each of these puts one file's functions into the table that the loader calls.
#ifndef CLCSPV_HOOKS_H
#define CLCSPV_HOOKS_H

#include "layers/opencl/driver.h"

void hook_programs(cl_icd_dispatch *table);       // objects/programs.c
void hook_binaries(cl_icd_dispatch *table);       // objects/binaries.c
void hook_specialisation(cl_icd_dispatch *table); // objects/specialise.c
void hook_queries(cl_icd_dispatch *table);        // objects/queries.c
void hook_kernels(cl_icd_dispatch *table);        // objects/kernels.c
void hook_building(cl_icd_dispatch *table);       // building/calls.c
// This one wraps what the others have put there, and only if there is a trace.
void hook_trace(cl_icd_dispatch *table); // trace/hooks.c

#endif

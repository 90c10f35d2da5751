#include "layers/opencl/source/math_macros.h"

static const char *const macros[] = {"__FAST_MATH__", "__FINITE_MATH_ONLY__"};

// Drivers differ: under -cl-finite-math-only, __FINITE_MATH_ONLY__ is 1 on PoCL 7.1 and 0 on Intel's runtime 2026.2
// (test_the_math_macros_are_the_runtimes_own). So the driver builds, with all of the program's options, a text that has
// a kernel for each macro that is set.
const char *find_math_macros(cl_context context, const struct prelude *p)
{
    struct text trial = {.c = p->survey.c};
    bool is_needed = false;
    add_text(&trial, "__kernel void __clc_trial(void) {}\n");
    for (size_t i = 0; i < COUNT_OF(macros); i++) {
        is_needed |= may_use(&p->survey, macros[i]);
        add_text(&trial, "#if defined(%s) && %s\n__kernel void __clc%s(void) {}\n#endif\n", macros[i], macros[i],
                 macros[i]);
    }
    if (!is_needed || strcmp(p->options->exact, p->unit->options.data) == 0)
        return NULL;
    char kernels[128] = "";
    cl_program program = create_from_text(context, trial.data, NULL);
    if (program && next.clBuildProgram(program, 1, &p->device, p->unit->options.data, NULL, NULL) == CL_SUCCESS)
        next.clGetProgramInfo(program, CL_PROGRAM_KERNEL_NAMES, sizeof kernels, kernels, NULL);
    if (program)
        next.clReleaseProgram(program);
    struct text directives = {.c = p->survey.c};
    for (size_t i = 0; i < COUNT_OF(macros); i++)
        if (strstr(kernels, macros[i]))
            add_text(&directives, "#undef %s\n#define %s 1\n", macros[i], macros[i]);
    return directives.data;
}

// clcspv source
#include "emit/source/source.h"
#include "api/library.h"
#include "base/nearest.h"
#include "clcspv/cli.h"

#include <stdlib.h>

static const char fast_math_check[] = "#if defined(__FAST_RELAXED_MATH__) || __FINITE_MATH_ONLY__\n"
                                      "#error \"these functions need exact arithmetic: build without "
                                      "-cl-fast-relaxed-math and -cl-finite-math-only\"\n#endif\n";

static const char double_check[] = "#ifndef cl_khr_fp64\n"
                                   "#error \"correct rounding needs double, or else --soft-double\"\n#endif\n";

struct job {
    char *const *names; // ends with NULL; none means all
    bool is_for_shaders, is_hlsl;
    struct link_inputs inputs;
    struct bytes header;
};

static bool is_named(void *data, const char *name)
{
    char *const *names = ((const struct job *)data)->names;
    bool found = !*names;
    for (; *names; names++)
        found |= strcmp(*names, name) == 0;
    return found;
}

// Widened, every builtin would be too much text to compile with each program.
static bool widens(void *data, struct shape type)
{
    (void)type;
    const struct job *job = data;
    return *job->names && !job->is_for_shaders;
}

static bool consider(void *data, const char *name)
{
    consider_name(data, name);
    return false;
}

static void check_name(struct context *c, const char *name, bool is_for_shaders)
{
    struct nearest n = {.word = name, .length = strlen(name)};
    list_overloads(c, &(struct selection){consider, .data = &n, .is_for_shaders = is_for_shaders});
    if (strcmp(n.best, name) != 0)
        fail(c, CLCSPV_BAD_ARGUMENT, "'%s' is no builtin that has a form in source; the nearest is %s", name, n.best);
}

static void write_header(struct context *c, void *argument)
{
    struct job *job = argument;
    for (char *const *name = job->names; *name; name++)
        check_name(c, *name, job->is_for_shaders);
    const char *target = library_property(job->inputs.library, "target");
    struct text out = {.c = c};
    add_text(&out, "// Builtins of libclc-spirv %s for the target %.*s, written by `clcspv source`.\n",
             clcspv_version(), (int)strspn(target, "abcdefghijklmnopqrstuvwxyz0123456789_-"), target);
    add_text(&out, "// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception\n");
    // A language without double has no name for one, so soft double serves only inside the float functions.
    const struct link_options *link = &job->inputs.options->link;
    const struct selection selection = {is_named, widens, job, link->soft_double ? NEEDS_DOUBLE : 0,
                                        job->is_for_shaders};
    if (job->is_for_shaders) {
        write_shading(&out, &job->inputs, &selection, job->is_hlsl);
    } else {
        add_text(&out, "%s%s", fast_math_check, link->correctly_rounded && !link->soft_double ? double_check : "");
        write_opencl(&out, &job->inputs, &selection, NAMES_WITH_PREFIX);
    }
    job->header = export_text(&out);
}

int command_source(struct arguments *arguments)
{
    if (!arguments->language)
        return usage_error("no language was given: add --language opencl, glsl or hlsl");
    if (check_output(arguments) != EXIT_DONE)
        return EXIT_USAGE;
    struct target target;
    clcspv_library *library = NULL;
    struct job job = {arguments->operands, strcmp(arguments->language, "opencl") != 0,
                      .is_hlsl = strcmp(arguments->language, "hlsl") == 0};
    bool done = open_target(arguments, &target);
    if (done && clcspv_library_open(target.name, 64, &library, target.log) == CLCSPV_OK) {
        job.inputs = (struct link_inputs){&library->library, .options = target.options};
        run_job(target.log, write_header, &job);
    }
    if (done)
        print_log(target.log, "clcspv");
    done = job.header.data && write_output(arguments->output, job.header.data, job.header.size);
    free(job.header.data);
    clcspv_library_destroy(library);
    target_close(&target);
    return done ? EXIT_DONE : EXIT_FAILED;
}

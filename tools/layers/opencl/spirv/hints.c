// SPIR-V's integers have no sign, and an application can ask for a kernel's vec_type_hint. So a program with an integer
// hint is compiled once more, with a macro that turns each hint of an unsigned type into `float` and any other into
// `int`. The module then gets a string for each kernel whose hint is unsigned, which reflection reads.
#include "layers/opencl/spirv/front_end.h"
#include "spirv/editor.h"
#include "spirv/names.h"

#include <stdlib.h>

static const char sign_macros[] =
    "#define __CLC_IS(type, other) __builtin_types_compatible_p(__typeof__(type), other)\n"
    "#define __CLC_IN(type, e) (__CLC_IS(type, e) || __CLC_IS(type, e##2) || __CLC_IS(type, e##3) || "
    "__CLC_IS(type, e##4) || __CLC_IS(type, e##8) || __CLC_IS(type, e##16))\n"
    "#ifdef __cplusplus\n#define __builtin_types_compatible_p(a, b) __is_same(const volatile a, const volatile "
    "b)\n#endif\n"
    "#define __CLC_SIGN(type) __typeof__(__builtin_choose_expr(__CLC_IN(type, uchar) || __CLC_IN(type, ushort) || "
    "__CLC_IN(type, uint) || __CLC_IN(type, ulong), 0.0f, 0))\n"
    "#define vec_type_hint(type) vec_type_hint(__CLC_SIGN(type))\n"
    "#define __vec_type_hint__(type) __vec_type_hint__(__CLC_SIGN(type))\n"
    "#line 1\n";

struct job {
    struct bytes *module;
    const clcspv_reflection *signs;
};

static bool has_integer_hint(struct bytes module)
{
    clcspv_reflection *reflection = NULL;
    clcspv_reflect(module.data, module.size, &reflection, NULL);
    bool found = false;
    for (const clcspv_kernel *const *k = reflection ? reflection->kernels : NULL; k && *k; k++)
        found |= *(*k)->vector_type_hint && !strchr("hfd", *(*k)->vector_type_hint);
    clcspv_reflection_destroy(reflection);
    return found;
}

static void add_signs(struct context *c, void *argument)
{
    const struct job *job = argument;
    struct module m;
    module_read(c, &m, job->module->data, job->module->size, CLCSPV_BAD_MODULE);
    struct editor e;
    editor_open(&e, c, &m);
    for (const clcspv_kernel *const *k = job->signs->kernels; *k; k++)
        if (strcmp((*k)->vector_type_hint, "float") == 0)
            add_string_instruction(&e, &e.added[SECTION_SOURCE], SpvOpString, new_ids(&e, 0, 1),
                                   format_text(c, HINT_SIGN ".%s.u", (*k)->name));
    uint32_t *words = NULL;
    size_t size = 0;
    export_words(c, write_module(&e), &words, &size);
    free(job->module->data);
    *job->module = (struct bytes){(char *)words, size};
}

bool keep_hint_signs(struct bytes source, const struct build_options *options, const char *headers, struct build *build)
{
    if (!has_integer_hint(build->module))
        return true;
    struct bytes text = {0};
    struct build trial = {.device = build->device};
    clcspv_reflection *signs = NULL;
    bool done = append_bytes(&text, sign_macros, strlen(sign_macros)) &&
                append_bytes(&text, AFTER_MARK(source.data), strlen(AFTER_MARK(source.data))) &&
                compile_for_device(text, options, headers, &trial) &&
                clcspv_reflect(trial.module.data, trial.module.size, &signs, NULL) == CLCSPV_OK &&
                run_job(&build->log, add_signs, &(struct job){&build->module, signs}) == CLCSPV_OK;
    clcspv_reflection_destroy(signs);
    clear_build(&trial);
    free(text.data);
    return done;
}

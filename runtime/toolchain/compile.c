#include "toolchain/compile.h"

#include "base/process.h"
#include "env/options.h"
#include "toolchain/back_end.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

// The newest SPIR-V that every supported translator can be limited to.
enum { TRANSLATOR_MINOR = 4, OWN_ARGUMENTS = 24, TARGET_SIZE = 32 };

// The linker lowers the instructions of these extensions.
static const char extensions[] =
    "--spirv-ext=+SPV_EXT_shader_atomic_float_add,+SPV_EXT_shader_atomic_float_min_max,+SPV_KHR_integer_dot_product";

// The back end of Clang 22 gives SPIR-V's number for a channel type where OpenCL's is due.
static const char channel_type_fix[] =
    "-Dget_image_channel_data_type(image)="
    "(get_image_channel_data_type(image) + (__clang_major__ == 22) * CLK_SNORM_INT8)";
// It also steps by three halves in this load, and not by four.
static const char aligned_load_fix[] = "-Dvloada_half3(offset,p)=vload_half3(0, (p) + 4 * (size_t)(offset))";

static const char *const plain_options[] = {
    "-cl-single-precision-constant",
    "-cl-denorms-are-zero",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-cl-opt-disable",
    "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",
    "-cl-mad-enable",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
    "-cl-finite-math-only",
    "-cl-fast-relaxed-math",
    "-cl-kernel-arg-info",
    "-cl-no-subgroup-ifp",
    "-w",
    "-Werror",
    "-g",
};

int build_option_words(const char *word)
{
    if (starts_with(word, "-D") || starts_with(word, "-I") || starts_with(word, "-U"))
        return word[2] ? 1 : 2;
    for (size_t i = 0; i < COUNT_OF(plain_options); i++)
        if (strcmp(word, plain_options[i]) == 0)
            return 1;
    return starts_with(word, "-cl-std=") || starts_with(word, "-cl-ext=");
}

void apply_build_options(const struct compile_job *job, clcspv_options *options)
{
    for (size_t i = 0; i < job->option_count; i += 1 + (build_option_words(job->options[i]) == 2))
        if (starts_with(job->options[i], "-cl-"))
            options_apply_build_options(options, job->options[i]);
}

// Returns the new count, or zero for an option that OpenCL does not have.
static size_t add_options(const struct compile_job *job, const char **arguments, size_t count, clcspv_log *log)
{
    for (size_t i = 0; i < job->option_count; i++) {
        const char *word = job->options[i];
        size_t words = (size_t)build_option_words(word);
        // Clang would read a word that starts with @ as a file of more options.
        if (!words || i + words > job->option_count || (words == 2 && job->options[i + 1][0] == '@')) {
            log_add(log, words ? "%s needs a value" : "%s is not an OpenCL build option", word);
            return 0;
        }
        if (starts_with(word, "-cl-ext="))
            arguments[count++] = "-Xclang";
        // These only permit an optimisation. Clang does not know the first, and warns that it does not use the second.
        if (strcmp(word, "-cl-no-subgroup-ifp") != 0 && strcmp(word, "-cl-denorms-are-zero") != 0)
            arguments[count++] = word;
        if (words == 2)
            arguments[count++] = job->options[++i];
    }
    return count;
}

static void name_target(const struct compile_job *job, struct compile_tools tools, char target[TARGET_SIZE])
{
    if (*tools.translator)
        snprintf(target, TARGET_SIZE, "--target=%s", job->pointer_bits == 64 ? "spir64" : "spir");
    else
        snprintf(target, TARGET_SIZE, "--target=spirv%uv1.%u", job->pointer_bits, job->spirv_minor);
}

// Gives bitcode for the translator, and the text of LLVM IR for the back end.
static bool run_clang(const struct compile_job *job, struct compile_tools tools, bool only_expand, struct bytes *output,
                      clcspv_log *log)
{
    char target[TARGET_SIZE];
    name_target(job, tools, target);
    char path[PATH_MAX + 3] = "-";
    if (job->path)
        snprintf(path, sizeof path, "%s%s", job->path[0] == '-' || job->path[0] == '@' ? "./" : "", job->path);

    // LLVM's passes make types that SPIR-V lacks, and -O0 forbids inlining: optimising is left to the driver.
    const char *const always[] = {tools.clang,
                                  "-x",
                                  "cl",
                                  target,
                                  *tools.translator ? "-c" : "-S",
                                  "-o",
                                  "-",
                                  "-O2",
                                  "-Xclang",
                                  "-disable-llvm-passes",
                                  "-Xclang",
                                  "-disable-lifetime-markers",
                                  "-fno-strict-aliasing",
                                  "-fgnu89-inline",
                                  "-cl-kernel-arg-info",
                                  "-emit-llvm"};
    const char *const for_back_end[] = {"-fno-discard-value-names", channel_type_fix, aligned_load_fix};
    const char **arguments = calloc(OWN_ARGUMENTS + 2 * job->option_count, sizeof *arguments);
    if (!arguments) {
        log_add(log, "out of memory");
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(always); i++)
        arguments[count++] = always[i];
    for (size_t i = 0; !*tools.translator && i < COUNT_OF(for_back_end); i++)
        arguments[count++] = for_back_end[i];
    // The translator writes a contraction as mad, which a link can split again.
    if (!*tools.translator && job->is_strict)
        arguments[count++] = "-ffp-contract=off";
    if (only_expand) {
        arguments[count++] = "-E";
        arguments[count++] = "-P";
    }
    count = add_options(job, arguments, count, log);
    arguments[count] = path;
    bool done = count && run_tool(arguments, "clang-" CLCSPV_LLVM, job->text, output, log);
    free(arguments);
    return done;
}

static bool run_translator(const struct compile_job *job, const char *translator, struct bytes bitcode,
                           struct bytes *module, clcspv_log *log)
{
    char version[40];
    snprintf(version, sizeof version, "--spirv-max-version=1.%u",
             job->spirv_minor < TRANSLATOR_MINOR ? job->spirv_minor : TRANSLATOR_MINOR);
    const char *arguments[] = {translator,
                               version,
                               extensions,
                               "--spirv-mem2reg",
                               "--preserve-ocl-kernel-arg-type-metadata-through-string",
                               "-",
                               "-o",
                               "-",
                               NULL};
    return run_tool(arguments, "llvm-spirv-" CLCSPV_LLVM, bitcode, module, log);
}

static bool run_back_end(const struct compile_job *job, struct compile_tools tools, struct bytes ir,
                         struct bytes *module, clcspv_log *log)
{
    char target[TARGET_SIZE];
    name_target(job, tools, target);
    const char *arguments[] = {tools.clang,
                               "-x",
                               "ir",
                               target,
                               "-c",
                               "-O2",
                               "-Xclang",
                               "-disable-llvm-passes",
                               "-fno-discard-value-names",
                               "-fno-crash-diagnostics",
                               "-mllvm",
                               extensions,
                               "-",
                               "-o",
                               "-",
                               NULL};
    if (run_tool(arguments, "clang-" CLCSPV_LLVM, ir, module, log) && repair_back_end_output(ir.data, module, log))
        return true;
    free(module->data);
    *module = (struct bytes){0};
    return false;
}

struct compile_tools find_compile_tools(void)
{
    const char *clang = secure_getenv("CLCSPV_CLANG");
    const char *translator = secure_getenv("CLCSPV_TRANSLATOR");
    if (!translator)
        translator = clang && *clang ? "" : CLCSPV_TRANSLATOR;
    return (struct compile_tools){clang && *clang ? clang : CLCSPV_CLANG, translator};
}

bool preprocess_source(const struct compile_job *job, struct bytes *text, clcspv_log *log)
{
    *text = (struct bytes){0};
    return run_clang(job, find_compile_tools(), true, text, log);
}

bool compile_source(const struct compile_job *job, struct bytes *module, clcspv_log *log)
{
    *module = (struct bytes){0};
    struct compile_tools tools = find_compile_tools();
    struct bytes ir = {0};
    bool done = run_clang(job, tools, false, &ir, log) &&
                (*tools.translator ? run_translator(job, tools.translator, ir, module, log)
                                   : run_back_end(job, tools, ir, module, log));
    free(ir.data);
    return done;
}

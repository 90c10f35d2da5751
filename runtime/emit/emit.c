#include "emit/emit.h"

#include "base/process.h"
#include "emit/machines.h"
#include "spirv/module.h"

#include <stdlib.h>
#include <string.h>

#define PACKAGE "llvm-" CLCSPV_LLVM

// Last among a tool's arguments, since it may end them.
#define OPAQUE_POINTERS (CLCSPV_LLVM_MAJOR < 17 ? "-opaque-pointers" : NULL)

// Puts a tool's output in the place of its input.
static bool pass_through(const char *const *arguments, struct bytes *code, clcspv_log *log)
{
    struct bytes input = *code;
    bool done = run_tool(arguments, PACKAGE, input, code, log);
    free(input.data);
    return done;
}

static bool translate(struct bytes module, struct bytes *code, clcspv_log *log)
{
    if (!*CLCSPV_TRANSLATOR) {
        log_add(log, "LLVM IR and PTX need llvm-spirv, and this program was built without it");
        return false;
    }
    const char *arguments[] = {CLCSPV_TRANSLATOR, "-r", "--spirv-target-env=SPV-IR", "-o", "-", NULL};
    return run_tool_on_files(arguments, "llvm-spirv-" CLCSPV_LLVM, &module, 1, code, log);
}

// Defines what the translated code calls, and leaves the text for retarget().
static bool add_machine(const struct machine *machine, struct bytes *code, clcspv_log *log)
{
    const char *link[] = {
        CLCSPV_LLVM_LINK, "--only-needed", "--internalize", "--suppress-warnings", "-f", OPAQUE_POINTERS, NULL};
    const char *name[] = {CLCSPV_OPT, "-S", "-passes=globaldce,function(instnamer)", OPAQUE_POINTERS, NULL};
    struct bytes files[] = {*code, {(char *)machine->bitcode, machine->bitcode_size}};
    bool done = run_tool_on_files(link, PACKAGE, files, COUNT_OF(files), code, log);
    free(files[0].data);
    return done && pass_through(name, code, log);
}

// LLVM only warns of a GPU that it does not know, and then compiles for another.
static bool knows(const char *triple, const char *cpu, const char *arch, clcspv_log *log)
{
    const char *arguments[] = {CLCSPV_LLC, triple, cpu, NULL};
    struct bytes output = {0};
    clcspv_log said = {0};
    bool ran = run_tool(arguments, PACKAGE, (struct bytes){0}, &output, &said);
    bool unknown = strstr(log_text(&said), "not a recognized processor");
    if (unknown)
        log_add(log, "LLVM " CLCSPV_LLVM " does not know the GPU %s", arch);
    else if (!ran)
        log_add_text(log, log_text(&said));
    free(said.text);
    free(output.data);
    return ran && !unknown;
}

static bool emit_for(const char *arch, enum emit_format format, struct bytes *code, clcspv_log *log)
{
    const struct machine *machine = find_machine(arch);
    char triple[64];
    char cpu[64];
    snprintf(triple, sizeof triple, "-mtriple=%s", machine->triple);
    snprintf(cpu, sizeof cpu, "-mcpu=%s", arch);
    if (!knows(triple, cpu, arch, log) || !add_machine(machine, code, log) ||
        !maps_everything(machine, code->data, log))
        return false;
    char *text = code->data;
    bool done = retarget(machine, text, code);
    free(text);
    if (!done)
        log_add(log, "out of memory");

    // Exact sums and products would not survive fusing.
    const char *optimise[] = {CLCSPV_OPT, "-O2", "-f", triple, cpu, OPAQUE_POINTERS, NULL};
    const char *compile[] = {CLCSPV_LLC, cpu, "-nvptx-fma-level=0", OPAQUE_POINTERS, NULL};
    return done && pass_through(optimise, code, log) && (format != EMIT_PTX || pass_through(compile, code, log));
}

bool emit_module(struct bytes module, enum emit_format format, const char *arch, struct bytes *output, clcspv_log *log)
{
    *output = (struct bytes){0};
    unsigned pointer_bits = 0;
    if (read_kernel_pointer_bits(module.data, module.size, &pointer_bits, log) != CLCSPV_OK)
        return false;
    if (arch && pointer_bits != 64) {
        log_add(log, "%s needs a module with 64-bit pointers", arch);
        return false;
    }
    if (translate(module, output, log) && (!arch || emit_for(arch, format, output, log)))
        return true;
    free(output->data);
    *output = (struct bytes){0};
    return false;
}

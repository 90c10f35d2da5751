// Finds what a kernel uses and a GPU's machine lacks, before LLVM would crash on it or leave it undefined.
#include "emit/machines.h"
#include "emit/scan.h"
#include "spirv/names.h"

#include <stdlib.h>

// Names the symbol after the first @ as the SPIR-V specification does, if it is the translator's.
static void refuse_symbol(const struct machine *machine, const char *what, const char *line, clcspv_log *log)
{
    const char *symbol = strchr(line, '@') + 1;
    size_t length = 0;
    const char *name = unmangled(symbol, &length);
    const char *end = name + (name == symbol ? strcspn(name, "( ") : length);
    static const char *const prefixes[][2] = {
        {"__spirv_ocl_", "the builtin "}, {"__spirv_BuiltIn", "the builtin variable "}, {"__spirv_", "Op"}};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        if (starts_with(name, prefixes[i][0])) {
            name += strlen(prefixes[i][0]);
            what = prefixes[i][1];
        }
    }
    log_add(log, "cannot map %s%.*s to %s", what, (int)(end - name), name, machine->name);
}

static bool maps_line(const struct machine *machine, const char *line, clcspv_log *log)
{
    const char *barrier = find(line, "@_Z22__spirv_ControlBarrieriii(i32 ");
    if (starts_with(line, "declare ") && !find(line, "@llvm.") && !find(line, "@clcspv."))
        refuse_symbol(machine, "the undefined function ", line, log);
    else if (*line == '@' && find(line, " = external "))
        refuse_symbol(machine, "the undefined variable ", line, log);
    else if (find(line, "call spir_kernel "))
        refuse_symbol(machine, "a call of the kernel ", line, log);
    else if (!machine->structures && find(line, "define spir_kernel ") && find(line, " byval("))
        refuse_symbol(machine, "a structure passed by value to the kernel ", line, log);
    else if (barrier && *line == ' ' && !starts_with(strchr(barrier, ' '), " 2,"))
        log_add(log, "cannot map OpControlBarrier for other than a work-group to %s", machine->name);
    else
        return true;
    return false;
}

bool maps_everything(const struct machine *machine, const char *text, clcspv_log *log)
{
    char *copy = strdup(text);
    if (!copy) {
        log_add(log, "out of memory");
        return false;
    }
    bool maps = true;
    char *rest = NULL;
    for (const char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        maps &= *line == ';' || maps_line(machine, line, log);
    free(copy);
    return maps;
}

// The formats that clcspv compile writes.
#include "clcspv/cli.h"

#include <stdlib.h>
#include <string.h>

int choose_arch(struct arguments *arguments, const char *target)
{
    if (arguments->format == EMIT_SPIRV)
        return arguments->arch ? usage_error("--arch goes with --emit llvm or --emit ptx") : EXIT_DONE;

    // The bounds of these two targets rest on their own hardware's instructions.
    const char *own = strcmp(target, "nvidia") == 0   ? DEFAULT_PTX_ARCH
                      : strcmp(target, "amdgcn") == 0 ? DEFAULT_GCN_ARCH
                                                      : NULL;
    if (!arguments->arch)
        arguments->arch = arguments->format == EMIT_PTX ? DEFAULT_PTX_ARCH : own;
    if (arguments->format == EMIT_PTX && *arguments->arch != *DEFAULT_PTX_ARCH)
        return usage_error("%s takes no PTX: use --emit llvm", arguments->arch);
    if (own && *own != *arguments->arch)
        return usage_error("the target %s is not for %s", target, arguments->arch);
    return EXIT_DONE;
}

bool write_in_format(clcspv_input linked, const struct arguments *arguments, clcspv_log *log)
{
    if (arguments->format == EMIT_SPIRV)
        return write_output(arguments->output, linked.data, linked.size);
    struct bytes module = {(char *)linked.data, linked.size};
    struct bytes code;
    bool done = emit_module(module, arguments->format, arguments->arch, &code, log);
    print_log(log, linked.name);
    done = done && write_output(arguments->output, code.data, code.size);
    free(code.data);
    return done;
}

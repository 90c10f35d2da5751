// clcspv run
#include "clcspv/cli.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAYER "libclcspv-layer.so"

// A loader passes over a layer that it cannot load without a word, so that is found out here.
static bool find_layer(char layer[PATH_MAX])
{
    char self[PATH_MAX];
    char path[PATH_MAX + sizeof CLCSPV_LIBDIR + sizeof LAYER + 8];
    char *slash = realpath("/proc/self/exe", self) ? strrchr(self, '/') : NULL;
    int length = slash ? (int)(slash - self) : 0;
    snprintf(path, sizeof path, "%.*s/../%s/" LAYER, length, self, CLCSPV_LIBDIR);
    // A build folder has lib/, wherever that is to be installed.
    if (access(path, F_OK) != 0)
        snprintf(path, sizeof path, "%.*s/../lib/" LAYER, length, self);
    if (!realpath(path, layer))
        return !input_error("cannot find the layer %s: %s", path, strerror(errno));
    if (strchr(layer, ':'))
        return !input_error("OPENCL_LAYERS cannot hold %s, whose path has a colon", layer);
    return dlopen(layer, RTLD_NOW) || !input_error("cannot load the layer: %s", dlerror());
}

// The program may change its folder before it first calls OpenCL.
static bool export_target(const char *argument)
{
    struct target target;
    clcspv_library *library = NULL;
    bool done =
        target_open(argument, &target) && clcspv_library_open(target.name, 64, &library, target.log) == CLCSPV_OK;
    print_log(target.log, "clcspv");
    char path[PATH_MAX];
    bool is_path = done && (target.is_profile || strchr(argument, '/')) && realpath(argument, path);
    done = done && setenv("CLCSPV_TARGET", is_path ? path : argument, 1) == 0;
    clcspv_library_destroy(library);
    target_close(&target);
    return done;
}

// Other layers stay, and another copy of this one goes.
static bool export_layer(const char *layer)
{
    const char *old = getenv("OPENCL_LAYERS");
    char *list = calloc(strlen(layer) + (old ? strlen(old) : 0) + 2, 1);
    if (!list)
        return !input_error("out of memory");
    char *end = stpcpy(list, layer);
    for (const char *at = old ? old : ""; *(at += strspn(at, ":")); at += strcspn(at, ":")) {
        size_t length = strcspn(at, ":");
        if (!memmem(at, length, LAYER, strlen(LAYER))) {
            *end++ = ':';
            end = mempcpy(end, at, length);
        }
    }
    bool done = setenv("OPENCL_LAYERS", list, 1) == 0;
    free(list);
    return done;
}

static bool export_switches(const struct arguments *arguments)
{
    for (size_t i = 0; i < arguments->switch_count; i++) {
        char value[16];
        snprintf(value, sizeof value, "%u", arguments->switches[i].value);
        if (setenv(arguments->switches[i].variable, value, 1) != 0)
            return !input_error("out of memory");
    }
    return !arguments->road || setenv("CLCSPV_ROAD", arguments->road, 1) == 0 || !input_error("out of memory");
}

int command_run(struct arguments *arguments)
{
    const char *target = arguments->target ? arguments->target : getenv("CLCSPV_TARGET");
    char **words = arguments->operands;
    if (!*words)
        return usage_error("no program was given");
    char layer[PATH_MAX];
    if (!export_target(target && *target ? target : "generic") || !export_switches(arguments) || !find_layer(layer) ||
        !export_layer(layer))
        return EXIT_FAILED;
    execvp(*words, words);
    return input_error("cannot run %s: %s", *words, strerror(errno));
}

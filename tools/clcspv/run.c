// clcspv run
#include "clcspv/cli.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LAYER "libclcspv-layer.so"
#define VULKAN_LAYER "VK_LAYER_CLCSPV_builtins"
#define MANIFEST "VkLayer_clcspv_builtins.json"

enum { PATH_SIZE = PATH_MAX + 256 };

static void under_prefix(char path[PATH_SIZE], const char *folder, const char *name)
{
    char self[PATH_MAX];
    char *slash = realpath("/proc/self/exe", self) ? strrchr(self, '/') : NULL;
    snprintf(path, PATH_SIZE, "%.*s/../%s/%s", slash ? (int)(slash - self) : 0, self, folder, name);
}

// A loader passes over a layer that it cannot load without a word, so that is found out here.
static bool find_layer(const char *name, char layer[PATH_MAX])
{
    char path[PATH_SIZE];
    under_prefix(path, CLCSPV_LIBDIR, name);
    // A build folder has lib/, wherever that is to be installed.
    if (access(path, F_OK) != 0)
        under_prefix(path, "lib", name);
    if (!realpath(path, layer))
        return !input_error("cannot find the layer %s: %s", path, strerror(errno));
    if (strchr(layer, ':'))
        return !input_error("OPENCL_LAYERS cannot hold %s, whose path has a colon", layer);
    return dlopen(layer, RTLD_NOW) || !input_error("cannot load the layer: %s", dlerror());
}

// The program may change its folder before it first calls OpenCL or Vulkan.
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

// Puts the layer first in a list. Other layers stay, and another copy of this one, known by `name`, goes.
static bool export_layer(const char *variable, const char *layer, const char *name)
{
    const char *old = getenv(variable);
    char *list = calloc(strlen(layer) + (old ? strlen(old) : 0) + 2, 1);
    if (!list)
        return !input_error("out of memory");
    char *end = stpcpy(list, layer);
    for (const char *at = old ? old : ""; *(at += strspn(at, ":")); at += strcspn(at, ":")) {
        size_t length = strcspn(at, ":");
        if (!memmem(at, length, name, strlen(name))) {
            *end++ = ':';
            end = mempcpy(end, at, length);
        }
    }
    bool done = setenv(variable, list, 1) == 0;
    free(list);
    return done;
}

// A build without Vulkan has no manifest. The loader reads VK_ADD_LAYER_PATH only if VK_LAYER_PATH is not set.
static bool export_vulkan_layer(void)
{
    char path[PATH_SIZE];
    char manifest[PATH_MAX];
    char layer[PATH_MAX];
    under_prefix(path, "share/vulkan/explicit_layer.d", MANIFEST);
    return !realpath(path, manifest) ||
           (find_layer("libVkLayer_clcspv_builtins.so", layer) &&
            export_layer(getenv("VK_LAYER_PATH") ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH", manifest, MANIFEST) &&
            export_layer("VK_INSTANCE_LAYERS", VULKAN_LAYER, VULKAN_LAYER));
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
    if (!export_target(target && *target ? target : "generic") || !export_switches(arguments) ||
        !find_layer(LAYER, layer) || !export_layer("OPENCL_LAYERS", layer, LAYER) || !export_vulkan_layer())
        return EXIT_FAILED;
    warn_of_other_widths(words);
    execvp(*words, words);
    return input_error("cannot run %s: %s", *words, strerror(errno));
}

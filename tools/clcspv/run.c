// clcspv run
#include "clcspv/cli.h"
#include "common/trace_format.h"
#include "common/variables.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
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
    done = done && setenv(TARGET_VARIABLE, is_path ? path : argument, 1) == 0;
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
    bool done = (!arguments->road || setenv(ROAD_VARIABLE, arguments->road, 1) == 0) &&
                (!arguments->kept_launch || setenv(KEEP_VARIABLE, arguments->kept_launch, 1) == 0);
    return done || !input_error("out of memory");
}

static bool is_old_trace(const char *path)
{
    char start[sizeof TRACE_START] = "";
    FILE *file = is_regular_file(path) ? fopen(path, "re") : NULL;
    if (file) {
        fread(start, 1, sizeof start - 1, file);
        fclose(file);
    }
    return strcmp(start, TRACE_START) == 0;
}

// The layers append to the trace, so it is emptied here. That is the last step before the program runs.
static bool begin_trace(const char *trace, const char *target, char *const *words)
{
    for (char *const *word = words; *word && !is_old_trace(trace); word++)
        if (strcmp(*word, "-") != 0 && !spares_file(*word, "a file that the command names", trace))
            return false;
    if (!spares_file(target, "the profile", trace))
        return false;
    struct stat status;
    if (strcmp(trace, "-") == 0 || (stat(trace, &status) == 0 && !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)))
        return !input_error("the trace %s must be a regular file, since each process opens it for each line", trace);
    char path[PATH_MAX];
    int file = open(trace, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    return (file >= 0 && close(file) == 0 && realpath(trace, path) && setenv(TRACE_VARIABLE, path, 1) == 0) ||
           !input_error("cannot write the trace %s: %s", trace, strerror(errno));
}

int command_run(struct arguments *arguments)
{
    const char *target = arguments->target ? arguments->target : getenv(TARGET_VARIABLE);
    char **words = arguments->operands;
    const char *program = *words;
    if (!program)
        return usage_error("no program was given");
    if (arguments->kept_launch && !arguments->trace)
        return usage_error("--keep-launch goes with --trace");
    target = target && *target ? target : "generic";
    char layer[PATH_MAX];
    if (!export_target(target) || !export_switches(arguments) || !find_layer(LAYER, layer) ||
        !export_layer("OPENCL_LAYERS", layer, LAYER) || !export_vulkan_layer())
        return EXIT_FAILED;
    if (!can_run(program))
        return input_error("cannot run %s: %s", program, strerror(errno));
    const char *required = getenv(REQUIRE_VARIABLE);
    bool is_required = required && strcmp(required, "1") == 0;
    if (!check_widths(words, is_required ? "error (--require)" : "warning") && is_required)
        return EXIT_FAILED;
    if (arguments->trace && !begin_trace(arguments->trace, target, words))
        return EXIT_FAILED;
    if (is_required)
        return run_with_witness(words);
    execvp(program, words);
    return input_error("cannot run %s: %s", program, strerror(errno));
}

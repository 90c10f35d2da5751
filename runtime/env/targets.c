#include "env/targets.h"

#include <dirent.h>
#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

// The folder of targets that lies beside the bin or lib folder of `file`, or beside lib/ARCHITECTURE.
static bool folder_beside(const char *file, char folder[PATH_MAX])
{
    char real[PATH_MAX];
    char *slash = realpath(file, real) ? strrchr(real, '/') : NULL;
    if (!slash)
        return false;
    *slash = '\0';
    size_t tail = strlen("/" CLCSPV_LIBDIR);
    bool deep = strchr(CLCSPV_LIBDIR, '/') && strlen(real) >= tail && strcmp(slash - tail, "/" CLCSPV_LIBDIR) == 0;
    return snprintf(folder, PATH_MAX, "%s/%s/share/libclc-spirv", real, deep ? "../.." : "..") < PATH_MAX &&
           access(folder, X_OK) == 0;
}

// Looks beside this code before the configured prefix, so that a build folder or a moved prefix uses its own files.
static void find_folder(char folder[PATH_MAX])
{
    static const char anchor = 0;
    const char *given = secure_getenv("CLCSPV_TARGET_DIR");
    if (given && *given) {
        snprintf(folder, PATH_MAX, "%s", given);
        return;
    }
    Dl_info self;
    if (dladdr(&anchor, &self) && self.dli_fname && strstr(self.dli_fname, ".so") &&
        folder_beside(self.dli_fname, folder))
        return;
    if (!folder_beside("/proc/self/exe", folder))
        snprintf(folder, PATH_MAX, "%s", CLCSPV_TARGET_DIR);
}

static bool library_path(const char *folder, const char *target, unsigned pointer_bits, char path[PATH_MAX])
{
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s%s%s/spirv%u.spv", folder, *folder ? "/" : "", target, pointer_bits) < PATH_MAX;
}

clcspv_result read_library_file(const char *target, unsigned pointer_bits, struct bytes *file, char path[PATH_MAX],
                                clcspv_log *log)
{
    char folder[PATH_MAX] = "";
    if (!strchr(target, '/'))
        find_folder(folder);
    if (!library_path(folder, target, pointer_bits, path) || !read_file(path, file)) {
        int error = errno;
        char reason[128];
        if (error == ENOENT && *folder)
            log_add(log, "no target is named '%s' in %s; `clcspv targets` lists them", target, folder);
        else
            log_add(log, "cannot read %s: %s", path, strerror_r(error, reason, sizeof reason));
        return error == ENOMEM ? CLCSPV_OUT_OF_MEMORY : CLCSPV_NOT_FOUND;
    }
    return CLCSPV_OK;
}

static int compare_entries(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

clcspv_result list_targets(char **names, clcspv_log *log)
{
    *names = NULL;
    char folder[PATH_MAX];
    find_folder(folder);
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, compare_entries);
    if (count < 0) {
        int error = errno;
        char reason[128];
        log_add(log, "cannot list the targets in %s: %s", folder, strerror_r(error, reason, sizeof reason));
        return error == ENOMEM ? CLCSPV_OUT_OF_MEMORY : CLCSPV_NOT_FOUND;
    }
    *names = calloc((size_t)count + 1, NAME_MAX + 1);
    char *end = *names;
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        char path[PATH_MAX];
        if (end && name[0] != '.' && library_path(folder, name, 64, path) && access(path, F_OK) == 0)
            end += snprintf(end, NAME_MAX + 2, "%s\n", name);
        free(entries[i]);
    }
    free(entries);
    return *names ? CLCSPV_OK : log_result(log, CLCSPV_OUT_OF_MEMORY, "out of memory");
}

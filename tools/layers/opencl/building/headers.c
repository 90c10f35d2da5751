#include "layers/opencl/building/headers.h"

#include "layers/opencl/building/units.h"

#include <errno.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Makes the folders of `name` on the way, and refuses a name that would lead out.
static bool write_header(const char *folder, const char *name, const char *text)
{
    char path[PATH_MAX];
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%s/%s", folder, name) >= PATH_MAX)
        return false;
    errno = EINVAL;
    if (*name == '/' || strstr(path + strlen(folder), "/../"))
        return false;
    for (char *slash = path + strlen(folder); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    // Two names may lead to one file.
    FILE *file = fopen(path, "wxe");
    if (!file)
        return errno == EEXIST;
    bool written = may_write(strlen(text)) && fputs(text, file) >= 0;
    return fclose(file) == 0 && written;
}

char *write_headers(struct bytes headers, clcspv_log *log)
{
    const char *base = secure_getenv("TMPDIR");
    char *folder = NULL;
    char reason[128];
    if (asprintf(&folder, "%s/clcspv-XXXXXX", base && *base == '/' ? base : "/tmp") < 0)
        return NULL;
    if (!mkdtemp(folder)) {
        log_add(log, "cannot make a folder for the embedded headers in %s%s: %s", dirname(folder),
                base && *base == '/' ? ", which TMPDIR names" : "", strerror_r(errno, reason, sizeof reason));
        free(folder);
        return NULL;
    }
    FOR_HEADERS (name, headers) {
        if (write_header(folder, name, header_text(name)))
            continue;
        log_add(log, "cannot embed the header %s: %s", name,
                errno == EINVAL ? "its name must be relative and hold no .."
                                : strerror_r(errno, reason, sizeof reason));
        remove_headers(folder);
        return NULL;
    }
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_headers(char *folder)
{
    if (folder)
        nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(folder);
}

#include "clcspv/cli.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

bool is_regular_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool read_input(const char *path, struct bytes *bytes)
{
    size_t limit = CLCSPV_MAX_MODULE_SIZE;
    if (strcmp(path, "-") == 0 ? read_stream(stdin, limit, bytes) : read_file(path, bytes))
        return true;
    if (errno == EFBIG)
        input_error("%s is larger than the limit of %zu MiB", strcmp(path, "-") == 0 ? "standard input" : path,
                    limit >> 20);
    else
        input_error("cannot read %s: %s", path, strerror(errno));
    return false;
}

static bool write_and_close(FILE *stream, const void *data, size_t size)
{
    if (!stream)
        return false;
    bool written = fwrite(data, 1, size, stream) == size;
    int error = errno;
    bool closed = fclose(stream) == 0;
    if (!written)
        errno = error;
    return written && closed;
}

// Puts `name` in the place of the last part of `path`.
static bool beside(const char *path, const char *name, char result[PATH_MAX])
{
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    errno = ENAMETOOLONG;
    return snprintf(result, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name) < PATH_MAX;
}

// A symbolic link must stay one, even if the file that it names is still to be made.
static bool follow_links(const char *path, char real[PATH_MAX])
{
    if (!beside("", path, real))
        return false;
    for (int links = 0; links < MAX_LINKS; links++) {
        char name[PATH_MAX] = "";
        char next[PATH_MAX];
        if (readlink(real, name, sizeof name - 1) < 0)
            return true;
        if (!beside(real, name, next))
            return false;
        memcpy(real, next, sizeof next);
    }
    errno = ELOOP;
    return false;
}

static bool replace_file(const char *given, mode_t mode, const void *data, size_t size)
{
    char path[PATH_MAX];
    char draft[PATH_MAX];
    if (!follow_links(given, path) || !beside(path, ".clcspv-XXXXXX", draft))
        return false;
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return false;
    // Some file systems have no modes, which is no reason to fail.
    (void)fchmod(descriptor, mode);
    if (write_and_close(fdopen(descriptor, "wb"), data, size) && rename(draft, path) == 0)
        return true;
    int error = errno;
    unlink(draft);
    errno = error;
    return false;
}

static bool write_path(const char *path, const void *data, size_t size)
{
    if (strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
        return fwrite(data, 1, size, stdout) == size && fflush(stdout) == 0;
    struct stat status;
    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace_file(path, 0666 & ~mask, data, size);
    }
    // A device or a pipe cannot be replaced, and neither can an open file that has no name.
    if (!S_ISREG(status.st_mode) || !status.st_nlink)
        return write_and_close(fopen(path, "wb"), data, size);
    return replace_file(path, status.st_mode & 0777, data, size);
}

bool write_output(const char *path, const void *data, size_t size)
{
    // Past the limit on a file's size, a write is to fail like any other.
    signal(SIGXFSZ, SIG_IGN);
    if (write_path(path, data, size))
        return true;
    input_error("cannot write %s: %s", strcmp(path, "-") == 0 ? "to standard output" : path, strerror(errno));
    return false;
}

#include "cli/cli.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_regular_file(const char *path)
{
    struct stat status;
    return strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool read_input(const char *path, struct bytes *bytes)
{
    if (strcmp(path, "-") == 0 ? read_stream(stdin, bytes) : read_file(path, bytes))
        return true;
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

static bool replace_file(const char *path, mode_t mode, const void *data, size_t size)
{
    const char *slash = strrchr(path, '/');
    char draft[PATH_MAX];
    errno = ENAMETOOLONG;
    if (snprintf(draft, sizeof draft, "%.*s.clcspv-XXXXXX", slash ? (int)(slash + 1 - path) : 0, path) >= PATH_MAX)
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
    if (strcmp(path, "-") == 0)
        return fwrite(data, 1, size, stdout) == size;
    struct stat status;
    if (stat(path, &status) != 0) {
        mode_t mask = umask(0);
        umask(mask);
        return replace_file(path, 0666 & ~mask, data, size);
    }
    // A device or a pipe cannot be replaced, and a symbolic link must stay one.
    char real[PATH_MAX];
    if (!S_ISREG(status.st_mode) || !realpath(path, real))
        return write_and_close(fopen(path, "wb"), data, size);
    return replace_file(real, status.st_mode & 0777, data, size);
}

bool write_output(const char *path, const void *data, size_t size)
{
    if (write_path(path, data, size))
        return true;
    input_error("cannot write %s: %s", path, strerror(errno));
    return false;
}

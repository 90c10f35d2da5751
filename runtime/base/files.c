#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINKS = 40, MAX_DRAFT_NAMES = 100 };

static bool give_up(struct bytes *bytes, int error)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
    errno = error;
    return false;
}

bool read_stream(FILE *stream, size_t limit, struct bytes *bytes)
{
    *bytes = (struct bytes){0};
    struct stat status;
    bool sized = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    if (sized && (unsigned long long)status.st_size > limit)
        return give_up(bytes, EFBIG);
    for (size_t capacity = sized ? (size_t)status.st_size + 1 : 65536; bytes->size <= limit; capacity *= 2) {
        capacity = capacity <= limit ? capacity : limit + 1;
        char *larger = realloc(bytes->data, capacity);
        if (!larger)
            return give_up(bytes, ENOMEM);
        bytes->data = larger;
        bytes->size += fread(bytes->data + bytes->size, 1, capacity - bytes->size, stream);
        if (ferror(stream))
            return give_up(bytes, errno);
        if (bytes->size < capacity) {
            bytes->data[bytes->size] = '\0';
            return true;
        }
    }
    return give_up(bytes, EFBIG);
}

bool read_file_up_to(const char *path, size_t limit, struct bytes *bytes)
{
    *bytes = (struct bytes){0};
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    bool done = read_stream(stream, limit, bytes);
    int error = errno;
    fclose(stream);
    errno = error;
    return done;
}

bool may_write(size_t size)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_FSIZE, &limit) != 0 || size <= limit.rlim_cur)
        return true;
    errno = EFBIG;
    return false;
}

static bool write_and_close(int descriptor, const char *data, size_t size)
{
    if (descriptor < 0)
        return false;
    while (size) {
        ssize_t count = write(descriptor, data, size);
        if (count < 0 && errno != EINTR)
            break;
        data += count > 0 ? count : 0;
        size -= count > 0 ? (size_t)count : 0;
    }
    int error = errno;
    bool closed = close(descriptor) == 0;
    if (size)
        errno = error;
    return !size && closed;
}

// Puts `name` in the place of the last part of `path`.
static bool beside(const char *path, const char *name, char result[PATH_MAX])
{
    const char *slash = *name == '/' ? NULL : strrchr(path, '/');
    errno = ENAMETOOLONG;
    return snprintf(result, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - path) : 0, path, name) < PATH_MAX;
}

// Unlike realpath, this follows a link to a file that is still to be made.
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

// mkstemp would ignore the umask, which can only be read by changing it. open applies it.
static int create_draft(const char *path, mode_t mode, char draft[PATH_MAX])
{
    for (int tries = 0; tries < MAX_DRAFT_NAMES; tries++) {
        struct timespec now = {0};
        timespec_get(&now, TIME_UTC);
        char name[sizeof DRAFT_PREFIX + 20];
        snprintf(name, sizeof name, DRAFT_PREFIX "%x-%x", (unsigned)getpid(), (unsigned)(now.tv_nsec + tries));
        int descriptor = beside(path, name, draft) ? open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode) : -1;
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
    return -1;
}

static bool write_and_rename(const char *path, mode_t mode, bool past_umask, const void *data, size_t size)
{
    char draft[PATH_MAX];
    int descriptor = may_write(size) ? create_draft(path, mode, draft) : -1;
    if (descriptor < 0)
        return false;
    // Some file systems have no modes, which is no reason to fail.
    if (past_umask)
        (void)fchmod(descriptor, mode);
    if (write_and_close(descriptor, data, size) && rename(draft, path) == 0)
        return true;
    int error = errno;
    unlink(draft);
    errno = error;
    return false;
}

bool replace_file(const char *path, mode_t mode, const void *data, size_t size)
{
    return write_and_rename(path, mode, false, data, size);
}

// A device or a pipe cannot be replaced, and neither can an open file that has no name.
static bool is_replaceable(const struct stat *status)
{
    return S_ISREG(status->st_mode) && status->st_nlink;
}

bool write_file(const char *path, const void *data, size_t size)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !is_replaceable(&old))
        return (!S_ISREG(old.st_mode) || may_write(size)) &&
               write_and_close(open(path, O_WRONLY | O_TRUNC | O_CLOEXEC), data, size);
    char real[PATH_MAX];
    return follow_links(path, real) && write_and_rename(real, exists ? old.st_mode & 0777 : 0666, exists, data, size);
}

bool can_write_file(const char *path)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return false;
    if (exists && !is_replaceable(&old)) {
        errno = EISDIR;
        return !S_ISDIR(old.st_mode);
    }
    char real[PATH_MAX];
    char folder[PATH_MAX];
    return follow_links(path, real) && beside(real, ".", folder) && access(folder, W_OK) == 0;
}

bool copy_bytes(struct bytes *to, const void *data, size_t size)
{
    char *copy = calloc(size + 1, 1);
    if (copy && size)
        memcpy(copy, data, size);
    *to = (struct bytes){copy, copy ? size : 0};
    return copy;
}

bool append_bytes(struct bytes *to, const void *data, size_t size)
{
    char *longer = realloc(to->data, to->size + size + 1);
    if (!longer)
        return false;
    if (size)
        memcpy(longer + to->size, data, size);
    *to = (struct bytes){longer, to->size + size};
    longer[to->size] = '\0';
    return true;
}

void clear_bytes(struct bytes *bytes)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
}

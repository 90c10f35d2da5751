#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>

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

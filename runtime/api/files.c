#include "api/files.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

// More than any module may have: an endless stream ends here.
static const size_t SIZE_LIMIT = (size_t)1 << 30;

static bool give_up(struct bytes *bytes, int error)
{
    free(bytes->data);
    *bytes = (struct bytes){0};
    errno = error;
    return false;
}

bool read_stream(FILE *stream, struct bytes *bytes)
{
    *bytes = (struct bytes){0};
    struct stat status;
    bool sized = fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode);
    if (sized && (unsigned long long)status.st_size >= SIZE_LIMIT)
        return give_up(bytes, EFBIG);
    for (size_t capacity = sized ? (size_t)status.st_size + 1 : 65536; capacity <= SIZE_LIMIT; capacity *= 2) {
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

bool read_file(const char *path, struct bytes *bytes)
{
    *bytes = (struct bytes){0};
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return false;
    bool done = read_stream(stream, bytes);
    int error = errno;
    fclose(stream);
    errno = error;
    return done;
}

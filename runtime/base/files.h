// Reads and writes whole files. Nothing here touches what threads share, such as the umask or a signal's handler.
#ifndef CLCSPV_FILES_H
#define CLCSPV_FILES_H

#include "clcspv.h"

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

// `data` is the holder's to free. A zero byte follows it, so that text is a string.
struct bytes {
    char *data;
    size_t size;
};

// These return false with errno set, and then leave `bytes` empty. More than `limit` bytes give EFBIG.
bool read_stream(FILE *stream, size_t limit, struct bytes *bytes);
bool read_file_up_to(const char *path, size_t limit, struct bytes *bytes);

static inline bool read_file(const char *path, struct bytes *bytes)
{
    return read_file_up_to(path, CLCSPV_MAX_MODULE_SIZE, bytes);
}

// Whether the process may write a file so large; if not, errno is set. To try would raise a signal that kills it.
bool may_write(size_t size);

// The name of a file that is still being written starts so. Only a killed process leaves one behind.
#define DRAFT_PREFIX ".clcspv-"

// These return false with errno set. A file appears whole and in one step, so a failure leaves the old one.

// Puts a new file, with `mode` less the umask, in the place of whatever has the name: even of a symbolic link.
bool replace_file(const char *path, mode_t mode, const void *data, size_t size);
// For a path that a user gave. A symbolic link stays one, a file keeps its mode, and a device or a pipe is written to.
bool write_file(const char *path, const void *data, size_t size);
// Finds out, before long work, whether write_file may write there. It also refuses a file that is read-only.
bool can_write_file(const char *path);

// The copy has a zero byte after it. False if memory ran out.
bool copy_bytes(struct bytes *to, const void *data, size_t size);
// False if memory ran out, and then `to` is as it was.
bool append_bytes(struct bytes *to, const void *data, size_t size);
void clear_bytes(struct bytes *bytes);

#endif

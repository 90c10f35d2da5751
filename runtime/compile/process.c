#include "compile/process.h"

#include <errno.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

// The tool's streams are files in memory: unlike pipes they never fill, and nothing is left on disk.
static FILE *open_stream(void)
{
    int descriptor = memfd_create("clcspv", MFD_CLOEXEC);
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

// Returns an errno value.
static int spawn_and_wait(const char *const *arguments, FILE *streams[STREAMS], int *status)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (int i = 0; i < STREAMS && !error; i++)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    pid_t child = 0;
    if (!error)
        error = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, status, 0) < 0)
        error = errno == EINTR ? 0 : errno;
    return error;
}

static bool read_back(FILE *stream, struct bytes *bytes)
{
    return fseek(stream, 0, SEEK_SET) == 0 && read_stream(stream, bytes);
}

static void log_messages(FILE *stream, clcspv_log *log)
{
    struct bytes messages;
    if (!read_back(stream, &messages))
        return;
    if (messages.size)
        log_add(log, "%.*s", (int)messages.size - (messages.data[messages.size - 1] == '\n'), messages.data);
    free(messages.data);
}

bool run_tool(const char *const *arguments, const char *package, struct bytes input, struct bytes *output,
              clcspv_log *log)
{
    *output = (struct bytes){0};
    FILE *streams[STREAMS] = {open_stream(), open_stream(), open_stream()};
    bool ready = streams[0] && streams[1] && streams[2] &&
                 (!input.size || fwrite(input.data, input.size, 1, streams[0]) == 1) && fflush(streams[0]) == 0 &&
                 fseek(streams[0], 0, SEEK_SET) == 0;
    int status = 0;
    int error = ready ? spawn_and_wait(arguments, streams, &status) : errno;
    if (ready && !error) {
        log_messages(streams[2], log);
        if (!status && !read_back(streams[1], output))
            error = errno;
    }
    char reason[128];
    if (error == ENOENT)
        log_add(log, "%s is missing: install the package %s", arguments[0], package);
    else if (error)
        log_add(log, "cannot run %s: %s", arguments[0], strerror_r(error, reason, sizeof reason));
    else if (WIFSIGNALED(status))
        log_add(log, "%s was killed by signal %d", arguments[0], WTERMSIG(status));
    else if (status)
        log_add(log, "%s failed", arguments[0]);
    for (int i = 0; i < STREAMS; i++)
        if (streams[i])
            fclose(streams[i]);
    return output->data;
}

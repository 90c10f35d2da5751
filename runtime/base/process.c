#include "base/process.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STANDARD_STREAMS = 3, UNKNOWN_STATUS = -1, MAX_OUTPUT = 1 << 30 };

struct stream {
    FILE *file;
    char path[24];
};

// The tool's streams are files in memory: unlike pipes they never fill, and nothing is left on disk.
static bool open_stream(struct stream *stream, struct bytes contents)
{
    // The application may have closed a standard stream, whose number must not be taken here.
    int low = memfd_create("clcspv", MFD_CLOEXEC);
    int descriptor = low < 0 ? -1 : fcntl(low, F_DUPFD_CLOEXEC, STANDARD_STREAMS);
    if (low >= 0)
        close(low);
    stream->file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    if (!stream->file && descriptor >= 0)
        close(descriptor);
    snprintf(stream->path, sizeof stream->path, "/dev/fd/%d", descriptor);
    return stream->file && may_write(contents.size) &&
           (!contents.size || fwrite(contents.data, contents.size, 1, stream->file) == 1) &&
           fflush(stream->file) == 0 && fseek(stream->file, 0, SEEK_SET) == 0;
}

// Returns an errno value.
static int spawn_and_wait(const char *const *arguments, const struct stream *streams, size_t count, int *status)
{
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    for (size_t i = 0; i < count && !error; i++) {
        int descriptor = fileno(streams[i].file);
        error = posix_spawn_file_actions_adddup2(&actions, descriptor, i < STANDARD_STREAMS ? (int)i : descriptor);
    }
    pid_t child = 0;
    if (!error)
        error = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, status, 0) < 0)
        error = errno == EINTR ? 0 : errno;
    // An application that ignores SIGCHLD, or reaps every child, takes the status away.
    if (error == ECHILD)
        *status = UNKNOWN_STATUS;
    return error == ECHILD ? 0 : error;
}

static bool read_back(FILE *stream, struct bytes *bytes)
{
    return fseek(stream, 0, SEEK_SET) == 0 && read_stream(stream, MAX_OUTPUT, bytes);
}

static bool log_messages(FILE *stream, clcspv_log *log)
{
    struct bytes messages;
    if (!read_back(stream, &messages))
        return false;
    if (messages.size)
        log_add_text(log, messages.data);
    free(messages.data);
    return true;
}

static void log_failure(const char *tool, const char *package, int error, int status, clcspv_log *log)
{
    char reason[128];
    if (error == ENOENT)
        log_add(log, "%s is missing: install the package %s", tool, package);
    else if (error)
        log_add(log, "cannot run %s: %s", tool, strerror_r(error, reason, sizeof reason));
    else if (status != UNKNOWN_STATUS && WIFSIGNALED(status))
        log_add(log, "%s was killed by signal %d (%s)", tool, WTERMSIG(status), strsignal(WTERMSIG(status)));
    else
        log_add(log, "%s failed", tool);
}

bool run_tool_on_both(const char *const *arguments, const char *package, struct bytes input, const struct bytes *files,
                      size_t file_count, struct bytes *output, clcspv_log *log)
{
    *output = (struct bytes){0};
    size_t given = 1;
    while (arguments[given])
        given++;
    size_t count = STANDARD_STREAMS + file_count;
    struct stream *streams = calloc(count, sizeof *streams);
    const char **all = calloc(given + file_count + 1, sizeof *all);
    bool ready = streams && all && open_stream(&streams[0], input) && open_stream(&streams[1], (struct bytes){0}) &&
                 open_stream(&streams[2], (struct bytes){0});
    for (size_t i = 0; ready && i < file_count; i++) {
        ready = open_stream(&streams[STANDARD_STREAMS + i], files[i]);
        all[given + i] = streams[STANDARD_STREAMS + i].path;
    }
    if (ready)
        memcpy(all, arguments, given * sizeof *all);
    int status = 0;
    int error = ready ? spawn_and_wait(all, streams, count, &status) : errno;
    bool succeeded = !status || status == UNKNOWN_STATUS;
    if (ready && !error && (!log_messages(streams[2].file, log) || (succeeded && !read_back(streams[1].file, output))))
        error = errno;
    if (status == UNKNOWN_STATUS && !output->size) {
        free(output->data);
        output->data = NULL;
    }
    if (!output->data)
        log_failure(arguments[0], package, error, status, log);
    for (size_t i = 0; streams && i < count; i++)
        if (streams[i].file)
            fclose(streams[i].file);
    free(streams);
    free(all);
    errno = error;
    return output->data;
}

bool run_tool(const char *const *arguments, const char *package, struct bytes input, struct bytes *output,
              clcspv_log *log)
{
    return run_tool_on_both(arguments, package, input, NULL, 0, output, log);
}

bool run_tool_on_files(const char *const *arguments, const char *package, const struct bytes *files, size_t count,
                       struct bytes *output, clcspv_log *log)
{
    return run_tool_on_both(arguments, package, (struct bytes){0}, files, count, output, log);
}

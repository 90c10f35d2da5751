#include "layers/shared/trace.h"

#include "common/trace_format.h"
#include "layers/shared/session.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static pthread_mutex_t process_lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic(pid_t) traced_process; // the child of a fork finds another process's number here
static char process_name[17];         // random, since a process number is used again after an exec or in a container
static atomic_bool has_failed;

bool is_tracing(void)
{
    return settings()->trace;
}

// The file is opened for each line, since a program may close descriptors that are not its own. To write past the limit
// on a file's size would raise a signal that kills the program.
static bool append(const char *text, size_t size)
{
    int file = open(settings()->trace, O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666);
    if (file < 0)
        return false;
    struct stat status;
    struct rlimit limit;
    errno = EFBIG;
    bool fits = fstat(file, &status) == 0 && getrlimit(RLIMIT_FSIZE, &limit) == 0 &&
                (rlim_t)status.st_size + size <= limit.rlim_cur;
    errno = fits ? ENOSPC : errno;
    bool done = fits && write(file, text, size) == (ssize_t)size;
    int error = errno;
    close(file);
    errno = error;
    return done;
}

static void stop_trace(void)
{
    char reason[128];
    if (!atomic_exchange(&has_failed, true))
        warn("the trace %s ends here, as it cannot be written: %s", settings()->trace,
             strerror_r(errno, reason, sizeof reason));
}

static bool open_line(struct trace_line *line, const char *kind)
{
    *line = (struct trace_line){0};
    line->json.out = has_failed ? NULL : open_memstream(&line->text, &line->size);
    if (!line->json.out) {
        stop_trace();
        return false;
    }
    json_begin_object(&line->json, NULL);
    json_text(&line->json, "record", kind);
    json_text(&line->json, "process", process_name);
    return true;
}

void end_line(struct trace_line *line)
{
    json_end_object(&line->json);
    bool is_whole = !ferror(line->json.out);
    if (fclose(line->json.out) != 0 || !is_whole || !append(line->text, line->size))
        stop_trace();
    free(line->text);
}

static void write_process(void)
{
    uint64_t name = (uint64_t)getpid();
    getentropy(&name, sizeof name);
    snprintf(process_name, sizeof process_name, "%012" PRIx64, name & 0xffffffffffff);
    struct trace_line line;
    if (!open_line(&line, "process"))
        return;
    json_count(&line.json, "format", TRACE_FORMAT);
    json_text(&line.json, "version", CLCSPV_VERSION);
    json_text(&line.json, "name", program_invocation_short_name);
    end_line(&line);
}

void begin_trace(void)
{
    if (!is_tracing() || traced_process == getpid())
        return;
    pthread_mutex_lock(&process_lock);
    if (traced_process != getpid())
        write_process();
    traced_process = getpid();
    pthread_mutex_unlock(&process_lock);
}

__attribute__((destructor)) static void end_trace(void)
{
    struct trace_line line;
    if (traced_process && traced_process == getpid() && open_line(&line, "end"))
        end_line(&line);
}

bool begin_line(struct trace_line *line, const char *kind)
{
    begin_trace();
    return is_tracing() && open_line(line, kind);
}

struct trace_id new_trace_id(void)
{
    static atomic_ullong count;
    begin_trace();
    struct trace_id id;
    snprintf(id.text, sizeof id.text, "%s.%llu", process_name, atomic_fetch_add(&count, 1) + 1);
    return id;
}

void trace_lines(struct json *j, const char *key, const clcspv_log *log)
{
    json_begin_array(j, key);
    for (const char *line = log_text(log); *line; line += strcspn(line, "\n") + 1) {
        char text[MAX_LINE];
        snprintf(text, sizeof text, "%.*s", (int)strcspn(line, "\n"), line);
        json_text(j, NULL, text);
    }
    json_end_array(j);
}

void trace_builtins(struct json *j, bool are_ours, const clcspv_log *losses)
{
    json_text(j, "builtins", are_ours ? session()->description : DRIVERS_BUILTINS);
    json_text(j, "library", are_ours ? session()->library_digest : "");
    trace_lines(j, "lost", losses);
}

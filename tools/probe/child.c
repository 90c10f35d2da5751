#include "probe/probe.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 900 };

static void read_reason(FILE *messages, int status, char said[LINE_SIZE])
{
    char line[LINE_SIZE];
    size_t prefix = strlen(tool_name) + strlen(": ");
    snprintf(said, LINE_SIZE, "the driver ended the process with status %d", WEXITSTATUS(status));
    if (WIFSIGNALED(status))
        snprintf(said, LINE_SIZE, "the driver %s", WTERMSIG(status) == SIGALRM ? "hung" : "crashed");
    rewind(messages);
    while (!WIFSIGNALED(status) && fgets(line, sizeof line, messages)) {
        if (strlen(line) > prefix && strncmp(line, tool_name, strlen(tool_name)) == 0) {
            snprintf(said, LINE_SIZE, "%.*s", (int)strcspn(line + prefix, "\n"), line + prefix);
            break;
        }
    }
}

bool run_child(void (*work)(struct probe *, const void *), struct probe *probe, const void *argument,
               char said[LINE_SIZE])
{
    FILE *messages = tmpfile();
    fflush(NULL);
    pid_t child = messages ? fork() : -1;
    if (child < 0)
        die("cannot start a measurement: %s", strerror(errno));
    if (!child) {
        // What a driver prints must not get into the profile.
        dup2(fileno(messages), STDOUT_FILENO);
        dup2(fileno(messages), STDERR_FILENO);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        alarm(PATIENCE_SECONDS + (unsigned)(probe->options.samples >> 10));
        work(probe, argument);
        _exit(0);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0)
        if (errno != EINTR)
            die("cannot wait for a measurement: %s", strerror(errno));
    if (status)
        read_reason(messages, status, said);
    fclose(messages);
    return !status;
}

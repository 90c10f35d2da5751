// `clcspv run --require` cannot become the program, since it has to find out afterwards whether a layer was there. So
// it waits for the program, passes signals on, and ends as the program did.
#include "clcspv/cli.h"
#include "common/variables.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

// The witness is a file and not a pipe, since the program may close descriptors before it starts the one that computes.
static int make_witness(char path[PATH_MAX])
{
    const char *folder = getenv("TMPDIR");
    snprintf(path, PATH_MAX, "%s/clcspv-XXXXXX", folder && *folder == '/' ? folder : "/tmp");
    int file = mkostemp(path, O_CLOEXEC);
    if (file >= 0 && futimens(file, (struct timespec[2]){0}) == 0 && setenv(WITNESS_VARIABLE, path, 1) == 0)
        return file;
    input_error("--require cannot make the temporary file %s: %s", path, strerror(errno));
    if (file >= 0) {
        unlink(path);
        close(file);
    }
    return -1;
}

// The terminal sends its own signals to the child too, so only those from another process are passed on.
static int wait_for(pid_t child, const sigset_t *signals)
{
    int status = 0;
    for (siginfo_t info; waitpid(child, &status, WNOHANG) == 0;)
        if (sigwaitinfo(signals, &info) > 0 && info.si_signo != SIGCHLD && info.si_code != SI_KERNEL &&
            info.si_pid != child)
            kill(child, info.si_signo);
    return status;
}

// Returns a status as waitpid() gives it, or -1.
static int run_child(char *const *words)
{
    static const int awaited[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGALRM};
    sigset_t signals;
    sigset_t inherited;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(awaited); i++)
        sigaddset(&signals, awaited[i]);
    sigprocmask(SIG_BLOCK, &signals, &inherited);
    sighandler_t on_child = signal(SIGCHLD, SIG_DFL);
    pid_t child = fork();
    if (child)
        return child < 0 ? -1 : wait_for(child, &signals);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGCHLD, on_child);
    sigprocmask(SIG_SETMASK, &inherited, NULL);
    execvp(*words, words);
    _exit(input_error("cannot run %s: %s", *words, strerror(errno)));
}

// The program has left its own core dump.
static void die_by(int number)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, number);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &signals, NULL);
    raise(number);
}

int run_with_witness(char *const *words)
{
    // A `clcspv run --require` around this one has a witness of its own, which must learn of the arrival too.
    char outer[PATH_MAX];
    snprintf(outer, sizeof outer, "%s", getenv(WITNESS_VARIABLE) ? getenv(WITNESS_VARIABLE) : "");
    char path[PATH_MAX];
    int witness = make_witness(path);
    if (witness < 0)
        return EXIT_FAILED;
    int status = run_child(words);
    if (status == -1)
        input_error("cannot run %s: %s", *words, strerror(errno));
    struct stat file;
    bool has_arrived = fstat(witness, &file) == 0 && file.st_mtime;
    unlink(path);
    close(witness);
    if (has_arrived && *outer)
        utimensat(AT_FDCWD, outer, NULL, 0);
    if (status == -1)
        return EXIT_FAILED;
    if (WIFSIGNALED(status))
        die_by(WTERMSIG(status));
    if (!has_arrived)
        input_error("error (--require): %s never reached a layer, so it had none of our builtins. A program meets the "
                    "layers only through an OpenCL loader that supports layers, or through the Vulkan loader",
                    *words);
    return WIFEXITED(status) && (has_arrived || WEXITSTATUS(status)) ? WEXITSTATUS(status) : EXIT_FAILED;
}

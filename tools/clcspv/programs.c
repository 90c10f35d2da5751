// Looks at the programs that a command of `clcspv run` names, before any of them runs.
#include "clcspv/cli.h"
#include "clcspv/report.h"

#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEAD_SIZE = 256, MOST_INTERPRETERS = 4 };

static bool may_execute(const char *path)
{
    errno = EACCES;
    return access(path, X_OK) == 0 && is_regular_file(path);
}

// Reads the start of a program.
static bool read_head(const char *path, char head[HEAD_SIZE])
{
    memset(head, 0, HEAD_SIZE);
    int file = may_execute(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool done = file >= 0 && read(file, head, HEAD_SIZE - 1) > 0;
    if (file >= 0)
        close(file);
    return done;
}

// Finds the file that a word of a command names, as execvp() does.
static bool find_program(const char *word, char path[PATH_MAX])
{
    snprintf(path, PATH_MAX, "%s", word);
    if (strchr(word, '/'))
        return may_execute(path);
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/bin:/usr/bin";; at++) {
        int length = (int)strcspn(at, ":");
        snprintf(path, PATH_MAX, "%.*s%s%s", length, at, length ? "/" : "", word);
        if (may_execute(path))
            return true;
        if (!*(at += length))
            return false;
    }
}

bool can_run(const char *word)
{
    char path[PATH_MAX];
    return find_program(word, path);
}

// The width of the pointers of a program, or of a script's interpreter. Zero if the word names neither.
static unsigned pointer_bits(const char *word)
{
    char head[HEAD_SIZE];
    char path[PATH_MAX];
    bool found = find_program(word, path) && read_head(path, head);
    for (int i = 0; found && starts_with(head, "#!") && i < MOST_INTERPRETERS; i++) {
        char interpreter[HEAD_SIZE];
        const char *start = head + 2 + strspn(head + 2, " \t");
        snprintf(interpreter, sizeof interpreter, "%.*s", (int)strcspn(start, " \t\n"), start);
        found = read_head(interpreter, head);
    }
    return !found || !starts_with(head, ELFMAG) ? 0 : head[EI_CLASS] == ELFCLASS32 ? 32 : 64;
}

// A process cannot load a library whose pointers have another width, and both loaders then skip the layer in silence.
// Each word is tried, since the program often follows a wrapper such as env or time.
bool check_widths(char *const *words, const char *kind)
{
    bool all_fit = true;
    const unsigned own = CHAR_BIT * sizeof(void *);
    for (; *words; words++) {
        unsigned bits = pointer_bits(*words);
        if (!bits || bits == own)
            continue;
        all_fit = false;
        fprintf(stderr, "clcspv: %s: ", kind);
        print_plain(stderr, *words);
        fprintf(stderr,
                " is a %u-bit program, which cannot load these %u-bit layers and so keeps the driver's own builtins; "
                "run it with a %u-bit build of clcspv\n",
                bits, own, bits);
    }
    return all_fit;
}

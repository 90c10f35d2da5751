// A process cannot load a library whose pointers have another width, and both loaders then skip the layer in silence.
#include "clcspv/cli.h"
#include "clcspv/report.h"

#include <elf.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { HEAD_SIZE = 256, MOST_INTERPRETERS = 4 };

// Reads the start of a regular file that may be run.
static bool read_head(const char *path, char head[HEAD_SIZE])
{
    memset(head, 0, HEAD_SIZE);
    int file = is_regular_file(path) && access(path, X_OK) == 0 ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    bool done = file >= 0 && read(file, head, HEAD_SIZE - 1) > 0;
    if (file >= 0)
        close(file);
    return done;
}

// The same for a word of a command, which is looked for as execvp() does.
static bool find_head(const char *word, char head[HEAD_SIZE])
{
    if (strchr(word, '/'))
        return read_head(word, head);
    const char *folders = getenv("PATH");
    for (const char *at = folders ? folders : "/bin:/usr/bin";; at++) {
        char path[PATH_MAX];
        int length = (int)strcspn(at, ":");
        snprintf(path, sizeof path, "%.*s%s%s", length, at, length ? "/" : "", word);
        if (read_head(path, head))
            return true;
        if (!*(at += length))
            return false;
    }
}

// The width of the pointers of a program, or of a script's interpreter. Zero if the word names neither.
static unsigned pointer_bits(const char *word)
{
    char head[HEAD_SIZE];
    bool found = find_head(word, head);
    for (int i = 0; found && starts_with(head, "#!") && i < MOST_INTERPRETERS; i++) {
        char interpreter[HEAD_SIZE];
        const char *start = head + 2 + strspn(head + 2, " \t");
        snprintf(interpreter, sizeof interpreter, "%.*s", (int)strcspn(start, " \t\n"), start);
        found = read_head(interpreter, head);
    }
    return !found || !starts_with(head, ELFMAG) ? 0 : head[EI_CLASS] == ELFCLASS32 ? 32 : 64;
}

// Each word is tried, since the program often follows a wrapper such as env or time.
void warn_of_other_widths(char *const *words)
{
    const unsigned own = CHAR_BIT * sizeof(void *);
    for (; *words; words++) {
        unsigned bits = pointer_bits(*words);
        if (!bits || bits == own)
            continue;
        fputs("clcspv: warning: ", stderr);
        print_plain(stderr, *words);
        fprintf(stderr,
                " is a %u-bit program, which cannot load these %u-bit layers and so keeps the driver's own builtins; "
                "run it with a %u-bit build of clcspv\n",
                bits, own, bits);
    }
}

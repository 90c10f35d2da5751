#include "measure/output.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct place {
    char path[PATH_MAX];   // with links followed
    char folder[PATH_MAX]; // ends in a slash
    bool is_stream;        // a device or a pipe, which cannot be replaced
    mode_t mode;
};

static _Noreturn void die_of_write(const char *path, int cause)
{
    die("cannot write %s: %s", path, strerror(cause));
}

static struct place find_place(const char *path)
{
    struct place place = {0};
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        die_of_write(path, errno);
    if (exists && S_ISDIR(old.st_mode))
        die_of_write(path, EISDIR);
    place.is_stream = exists && !(S_ISREG(old.st_mode) && realpath(path, place.path));
    if (!exists)
        append(place.path, PATH_MAX, "%s", path);

    const char *slash = strrchr(place.path, '/');
    append(place.folder, PATH_MAX, "%.*s/", slash ? (int)(slash - place.path) : 1, slash ? place.path : ".");
    if (!place.is_stream && access(place.folder, W_OK) != 0)
        die_of_write(path, errno);

    mode_t mask = umask(0);
    umask(mask);
    place.mode = exists ? old.st_mode & 0777 : 0666 & ~mask;
    return place;
}

void check_output(const char *path)
{
    find_place(path);
}

void open_draft(struct draft *draft)
{
    draft->file = open_memstream(&draft->text, &draft->size);
    if (!draft->file)
        die("out of memory");
}

// These two give 0, or the number of the error.
static int write_and_close(FILE *file, const struct draft *draft)
{
    if (!file)
        return errno;
    int cause = fwrite(draft->text, 1, draft->size, file) == draft->size ? 0 : errno;
    return fclose(file) ? errno : cause;
}

static int replace(const struct place *place, const struct draft *draft)
{
    char temporary[PATH_MAX] = "";
    append(temporary, sizeof temporary, "%s.clcspv-XXXXXX", place->folder);
    int descriptor = mkstemp(temporary);
    if (descriptor < 0)
        return errno;
    // Some file systems have no modes, which is no reason to fail.
    (void)fchmod(descriptor, place->mode);
    int cause = write_and_close(fdopen(descriptor, "w"), draft);
    if (!cause && rename(temporary, place->path) != 0)
        cause = errno;
    if (cause)
        unlink(temporary);
    return cause;
}

void finish_draft(struct draft *draft, const char *path)
{
    bool lost = ferror(draft->file);
    if (fclose(draft->file) || lost)
        die("out of memory");
    // A limit on the size of files is then an error like a full disk, and not the end of the process.
    signal(SIGXFSZ, SIG_IGN);
    struct place place = find_place(path);
    int cause = place.is_stream ? write_and_close(fopen(path, "w"), draft) : replace(&place, draft);
    if (cause)
        die_of_write(path, cause);
    free(draft->text);
}

void finish_stdout(void)
{
    if (fflush(stdout) || ferror(stdout))
        die("cannot write to standard output");
}

#include "measure/output.h"

#include "base/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

void check_output(const char *path)
{
    if (!can_write_file(path))
        die("cannot write %s: %s", path, strerror(errno));
}

void open_draft(struct draft *draft)
{
    draft->file = open_memstream(&draft->text, &draft->size);
    if (!draft->file)
        die("out of memory");
}

void finish_draft(struct draft *draft, const char *path)
{
    bool lost = ferror(draft->file);
    if (fclose(draft->file) || lost)
        die("out of memory");
    if (!write_file(path, draft->text, draft->size))
        die("cannot write %s: %s", path, strerror(errno));
    free(draft->text);
}

void finish_stdout(void)
{
    if (fflush(stdout) || ferror(stdout))
        die("cannot write to standard output");
}

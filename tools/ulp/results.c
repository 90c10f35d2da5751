// The results file: a line for each function, type and target, kept sorted. Several runs may share one.
#include "ulp/suite.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum column { FUNCTION, TYPE, TARGET, ORIGIN, CODE, INPUTS, ERROR, VERDICT, INPUT, RESULT, DEVICE_NAME, COLUMNS };
enum { LINE_SIZE = 8192 };

static const char heading[] = "function\ttype\ttarget\torigin\tcode\tinputs\terror\tverdict\tinput\tresult\tdevice\n";

struct lines {
    char **text;
    size_t count;
};

static void add_line(struct lines *lines, const char *text)
{
    lines->text = checked_realloc(lines->text, lines->count + 1, sizeof *lines->text);
    lines->text[lines->count] = checked_calloc(strlen(text) + 1, 1);
    append(lines->text[lines->count++], strlen(text) + 1, "%s", text);
}

static void free_lines(struct lines *lines)
{
    for (size_t i = 0; i < lines->count; i++)
        free(lines->text[i]);
    free(lines->text);
}

// Headings may stand anywhere, so the files of several shards can simply be joined.
static struct lines read_lines(const char *path)
{
    struct lines lines = {0};
    FILE *file = fopen(path, "r");
    if (!file && errno != ENOENT)
        die("cannot read %s: %s", path, strerror(errno));
    if (!file)
        return lines;
    char line[LINE_SIZE];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        int columns = 1;
        for (const char *at = line; *at; at++)
            columns += *at == '\t';
        if (columns != COLUMNS || !strchr(line, '\n'))
            die("%s: line %d is not a result of %s", path, number, tool_name);
        if (strcmp(line, heading) != 0)
            add_line(&lines, line);
    }
    if (ferror(file))
        die("cannot read %s: %s", path, strerror(errno));
    fclose(file);
    return lines;
}

static void write_key(char line[LINE_SIZE], const struct row *row)
{
    line[0] = '\0';
    append(line, LINE_SIZE, "%s\t%s\t%s\t", row->forms->builtin->name, formats[row->forms->type].name,
           shown(subject_name(row->subject)).text);
}

static void read_result(struct row *row, char *line)
{
    char *field[COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        field[i] = strsep(&line, "\t\n");
    uint64_t inputs = strtoull(field[INPUTS], NULL, 10);
    if (strtoull(field[CODE], NULL, 16) != row->code || inputs < row->inputs)
        return;
    for (const struct form *form = row->forms; form < row->forms + row->form_count; form++) {
        struct layout layout = layout_of(form);
        struct worst worst = {
            {strtod(field[ERROR], NULL), strcmp(field[VERDICT], "ok") != 0}, true, *form, {{0}}, {{0}}};
        if (read_values(field[INPUT], form->type, layout.inputs, worst.sample.x) &&
            read_values(field[RESULT], form->type, layout.outputs, worst.outcome.y)) {
            row->worst = worst;
            row->inputs = inputs;
            return;
        }
    }
}

void load_result(const char *path, struct row *row)
{
    char key[LINE_SIZE];
    write_key(key, row);
    struct lines lines = read_lines(path);
    for (size_t i = 0; i < lines.count; i++)
        if (!strncmp(lines.text[i], key, strlen(key)))
            read_result(row, lines.text[i]);
    free_lines(&lines);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void store_result(const char *path, const struct device *device, const struct row *row)
{
    char key[LINE_SIZE];
    char line[LINE_SIZE];
    char input[SAMPLE_TEXT_SIZE];
    char result[SAMPLE_TEXT_SIZE];
    const struct worst *worst = &row->worst;
    struct layout layout = layout_of(&worst->form);
    write_values(input, worst->form.type, layout.inputs, worst->sample.x);
    write_values(result, worst->form.type, layout.outputs, worst->outcome.y);
    write_key(key, row);
    write_key(line, row);
    append(line, sizeof line, "%s\t%016" PRIx64 "\t%" PRIu64 "\t%.17g\t%s\t%s\t%s\t%s\n", origin_names[row->origin],
           row->code, row->inputs, worst->verdict.error, worst->verdict.failed ? "FAILED" : "ok", input, result,
           device->name);

    // The file is replaced whole, so the lock is on its folder.
    char folder[LINE_SIZE] = "";
    append(folder, sizeof folder, "%s", path);
    int lock = open(dirname(folder), O_RDONLY | O_DIRECTORY);
    if (lock < 0 || flock(lock, LOCK_EX))
        die("cannot lock the folder of %s: %s", path, strerror(errno));
    struct lines lines = read_lines(path);
    add_line(&lines, line);
    qsort(lines.text, lines.count, sizeof *lines.text, compare_lines);

    struct draft draft;
    open_draft(&draft);
    fputs(heading, draft.file);
    bool written = false;
    for (size_t i = 0; i < lines.count; i++) {
        bool same_key = !strncmp(lines.text[i], key, strlen(key));
        if (!same_key || !written)
            fputs(same_key ? line : lines.text[i], draft.file);
        written |= same_key;
    }
    finish_draft(&draft, path);
    close(lock);
    free_lines(&lines);
}

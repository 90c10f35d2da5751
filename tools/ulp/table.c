#include "ulp/table.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

// Without their ends.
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

static int count_columns(const char *line)
{
    int columns = 1;
    for (; *line; line++)
        columns += *line == '\t';
    return columns;
}

// Headings may stand anywhere, so the files of several shards can simply be joined.
static struct lines read_lines(const struct table *table)
{
    struct lines lines = {0};
    FILE *file = fopen(table->path, "r");
    if (!file && errno != ENOENT)
        die("cannot read %s: %s", table->path, strerror(errno));
    if (!file)
        return lines;
    int wanted = count_columns(table->heading);
    char line[TABLE_LINE_SIZE];
    for (int number = 1; fgets(line, sizeof line, file); number++) {
        int columns = count_columns(line);
        char *end = strchr(line, '\n');
        if (!end || (columns != wanted && columns != table->first_columns))
            die("%s: line %d is not a result of this kind of run of %s", table->path, number, tool_name);
        *end = '\0';
        if (starts_with(table->heading, line))
            continue;
        for (; columns < wanted; columns++)
            append(line, sizeof line, "\t" NO_VALUE);
        add_line(&lines, line);
    }
    if (ferror(file))
        die("cannot read %s: %s", table->path, strerror(errno));
    fclose(file);
    return lines;
}

static void write_key(char key[TABLE_LINE_SIZE], const struct row *row)
{
    key[0] = '\0';
    append(key, TABLE_LINE_SIZE, "%s\t%s\t%s\t", row->forms->builtin->name, formats[row->forms->type].name,
           shown(subject_name(row->subject)).text);
}

void read_table(const struct table *table, const struct suite *suite, struct row *row, line_taker *take)
{
    char key[TABLE_LINE_SIZE];
    write_key(key, row);
    struct lines lines = read_lines(table);
    for (size_t i = 0; i < lines.count; i++) {
        if (!starts_with(lines.text[i], key))
            continue;
        char *fields[MAX_COLUMNS];
        char *rest = lines.text[i];
        for (int j = 0; j < MAX_COLUMNS; j++)
            fields[j] = strsep(&rest, "\t");
        take(suite, row, fields);
    }
    free_lines(&lines);
}

static int compare_lines(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void store_in_table(const struct table *table, const struct row *row, const char *values)
{
    char key[TABLE_LINE_SIZE];
    char line[TABLE_LINE_SIZE] = "";
    write_key(key, row);
    append(line, sizeof line, "%s%s", key, values);

    // The file is replaced whole, so the lock is on its folder.
    char folder[TABLE_LINE_SIZE] = "";
    append(folder, sizeof folder, "%s", table->path);
    int lock = open(dirname(folder), O_RDONLY | O_DIRECTORY);
    if (lock < 0 || flock(lock, LOCK_EX))
        die("cannot lock the folder of %s: %s", table->path, strerror(errno));
    struct lines lines = read_lines(table);
    add_line(&lines, line);
    qsort(lines.text, lines.count, sizeof *lines.text, compare_lines);

    struct draft draft;
    open_draft(&draft);
    fprintf(draft.file, "%s\n", table->heading);
    bool written = false;
    for (size_t i = 0; i < lines.count; i++) {
        bool same_key = starts_with(lines.text[i], key);
        if (!same_key || !written)
            fprintf(draft.file, "%s\n", same_key ? line : lines.text[i]);
        written |= same_key;
    }
    finish_draft(&draft, table->path);
    close(lock);
    free_lines(&lines);
}

#include "clcspv/diff/trace.h"

#include "clcspv/cli.h"
#include "clcspv/report.h"
#include "common/trace_format.h"

#include <errno.h>
#include <stdlib.h>

const char *text_of(const json_t *record, const char *key)
{
    const char *text = json_string_value(json_object_get(record, key));
    return text ? text : "";
}

long long number_of(const json_t *record, const char *key)
{
    return json_integer_value(json_object_get(record, key));
}

bool same_member(const json_t *a, const json_t *b, const char *key)
{
    return json_object_get(a, key) == json_object_get(b, key) ||
           json_equal(json_object_get(a, key), json_object_get(b, key));
}

bool list_has(const json_t *list, const char *text)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_is_string(json_array_get(list, i)) && strcmp(json_string_value(json_array_get(list, i)), text) == 0)
            return true;
    return false;
}

void say(const char *format, ...)
{
    char text[MAX_LINE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    print_plain(stdout, text);
    putchar('\n');
}

static bool add_launch(struct trace *t, const json_t *record, const char *line)
{
    if (t->launch_count == t->capacity) {
        struct launch_lines *longer = reallocarray(t->launches, 2 * t->capacity + 64, sizeof *longer);
        if (!longer)
            return false;
        t->launches = longer;
        t->capacity = 2 * t->capacity + 64;
    }
    char thread[64];
    snprintf(thread, sizeof thread, "%lld %.32s", number_of(record, "thread"), text_of(record, "process"));
    t->launches[t->launch_count] = (struct launch_lines){strdup(line), .queries_so_far = json_array_size(t->queries)};
    json_t *index = json_integer((json_int_t)t->launch_count);
    return t->launches[t->launch_count++].launch &&
           json_object_set_new(t->unfinished, text_of(record, "id"), index) == 0 &&
           json_object_set_new_nocheck(t->threads, thread, json_true()) == 0;
}

// With a user event, the driver may report the two snapshots of a launch in either order.
static bool add_snapshot(struct trace *t, const json_t *record, const char *line, bool is_after)
{
    const json_t *index = json_object_get(t->unfinished, text_of(record, "launch"));
    if (!index)
        return true;
    struct launch_lines *lines = &t->launches[json_integer_value(index)];
    char **place = is_after ? &lines->after : &lines->before;
    free(*place);
    *place = strdup(line);
    if (lines->before && lines->after)
        json_object_del(t->unfinished, text_of(record, "launch"));
    return *place;
}

static bool add_data(struct trace *t, json_t *record)
{
    const char *launch = text_of(record, "launch");
    if (!json_object_get(t->data, launch))
        json_object_set_new(t->data, launch, json_array());
    return json_array_append(json_object_get(t->data, launch), record) == 0;
}

// False if memory ran out. A kind of record that a later release adds is passed over.
static bool add_record(struct trace *t, json_t *record, const char *line)
{
    const char *kind = text_of(record, "record");
    if (strcmp(kind, "process") == 0 || strcmp(kind, "end") == 0)
        return json_object_set_new(t->processes, text_of(record, "process"), json_boolean(*kind == 'e')) == 0;
    if (strcmp(kind, "device") == 0 || strcmp(kind, "program") == 0)
        return json_object_set(t->records, text_of(record, "id"), record) == 0;
    if (strcmp(kind, "query") == 0 || strcmp(kind, "shader") == 0)
        return json_array_append(*kind == 'q' ? t->queries : t->shaders, record) == 0;
    if (strcmp(kind, "before") == 0 || strcmp(kind, "after") == 0)
        return add_snapshot(t, record, line, *kind == 'a');
    if (strcmp(kind, "launch") == 0)
        return add_launch(t, record, line);
    return strcmp(kind, "data") != 0 || add_data(t, record);
}

static bool check_record(const struct trace *t, const json_t *record, size_t number)
{
    bool is_process = strcmp(text_of(record, "record"), "process") == 0;
    if (!json_object_size(t->processes) && !(is_process && number_of(record, "format")))
        return !input_error("%s is not a trace; `clcspv run --trace FILE` makes one", t->path);
    if (is_process && number_of(record, "format") != TRACE_FORMAT)
        return !input_error("%s has format %lld, and this clcspv reads only format %d; use the release that wrote it",
                            t->path, number_of(record, "format"), TRACE_FORMAT);
    return *text_of(record, "record") || !input_error("%s:%zu: the line is not a trace's record", t->path, number);
}

// A program that is killed may leave its last line unfinished.
static bool read_line(struct trace *t, const char *line, size_t length, size_t number)
{
    const char *text = number == 1 ? AFTER_MARK(line) : line;
    if (strspn(text, SPACE) == length - (size_t)(text - line))
        return true;
    json_t *record = json_loadb(text, length - (size_t)(text - line), 0, NULL);
    bool is_cut_short = !record && line[length - 1] != '\n' && json_object_size(t->processes);
    bool done = is_cut_short || (check_record(t, record, number) &&
                                 (add_record(t, record, text) || !input_error("out of memory for %s", t->path)));
    json_decref(record);
    return done;
}

bool read_trace(struct trace *t)
{
    json_t **tables[] = {&t->records, &t->data, &t->processes, &t->threads, &t->unfinished};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        *tables[i] = json_object();
    t->queries = json_array();
    t->shaders = json_array();
    FILE *file = strcmp(t->path, "-") == 0 ? stdin : fopen(t->path, "re");
    if (!file)
        return !input_error("cannot read %s: %s", t->path, strerror(errno));
    // A record starts with a brace, so a file of another kind is refused before its first line is read whole.
    int first = ungetc(getc(file), file);
    bool done = first == EOF || (first && strchr("{\xef" SPACE, first)) || check_record(t, NULL, 1);
    char *line = NULL;
    size_t room = 0;
    ssize_t length = 0;
    for (size_t number = 1; done && (length = getline(&line, &room, file)) > 0; number++)
        done = read_line(t, line, (size_t)length, number);
    if (done && !feof(file))
        done = !input_error("cannot read %s: %s", t->path, strerror(errno));
    if (done && !json_object_size(t->processes))
        done = !input_error("%s is empty: its program never reached a layer, which it does only through an OpenCL or "
                            "Vulkan loader",
                            t->path);
    free(line);
    fclose(file);
    return done;
}

void close_trace(struct trace *t)
{
    for (size_t i = 0; i < t->launch_count; i++) {
        free(t->launches[i].launch);
        free(t->launches[i].before);
        free(t->launches[i].after);
    }
    free(t->launches);
    json_t *tables[] = {t->records, t->queries, t->shaders, t->data, t->processes, t->threads, t->unfinished};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        json_decref(tables[i]);
}

struct launch open_launch(const struct trace *t, size_t index)
{
    const struct launch_lines *lines = &t->launches[index];
    struct launch l = {t, lines->queries_so_far, .record = json_loads(lines->launch, 0, NULL)};
    l.before = lines->before ? json_loads(lines->before, 0, NULL) : NULL;
    l.after = lines->after ? json_loads(lines->after, 0, NULL) : NULL;
    l.program = json_object_get(t->records, text_of(l.record, "program"));
    l.device = json_object_get(t->records, text_of(l.record, "device"));
    return l;
}

void close_launch(struct launch *l)
{
    json_decref(l->record);
    json_decref(l->before);
    json_decref(l->after);
}

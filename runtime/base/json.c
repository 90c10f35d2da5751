#include "base/json.h"

#include "base/printable.h"

#include <inttypes.h>
#include <math.h>

static void put_string(FILE *out, const char *text)
{
    fputc('"', out);
    while (*text) {
        struct character c = first_character(text);
        if (!c.is_printable || c.code == '"' || c.code == '\\')
            fprintf(out, "\\u%04x", c.code);
        else
            fwrite(text, 1, c.length, out);
        text += c.length;
    }
    fputc('"', out);
}

static void begin_item(struct json *j, const char *key)
{
    if (j->depth && j->depth <= j->line_depth)
        fprintf(j->out, "%s\n%*s", j->has_items ? "," : "", 2 * j->depth, "");
    else if (j->has_items)
        fputs(", ", j->out);
    j->has_items = true;
    if (key) {
        put_string(j->out, key);
        fputs(": ", j->out);
    }
}

static void begin_container(struct json *j, const char *key, char bracket)
{
    begin_item(j, key);
    fputc(bracket, j->out);
    j->depth++;
    j->has_items = false;
}

static void end_container(struct json *j, char bracket)
{
    j->depth--;
    if (j->has_items && j->depth < j->line_depth)
        fprintf(j->out, "\n%*s", 2 * j->depth, "");
    fprintf(j->out, "%c%s", bracket, j->depth ? "" : "\n");
    j->has_items = true;
}

void json_begin_object(struct json *j, const char *key)
{
    begin_container(j, key, '{');
}

void json_end_object(struct json *j)
{
    end_container(j, '}');
}

void json_begin_array(struct json *j, const char *key)
{
    begin_container(j, key, '[');
}

void json_end_array(struct json *j)
{
    end_container(j, ']');
}

void json_text(struct json *j, const char *key, const char *text)
{
    begin_item(j, key);
    put_string(j->out, text);
}

void json_hex(struct json *j, const char *key, const char *prefix, int digits, uint64_t value)
{
    begin_item(j, key);
    fprintf(j->out, "\"%s%0*" PRIx64 "\"", prefix, digits, value);
}

void json_bool(struct json *j, const char *key, bool value)
{
    begin_item(j, key);
    fputs(value ? "true" : "false", j->out);
}

void json_count(struct json *j, const char *key, uint64_t value)
{
    begin_item(j, key);
    fprintf(j->out, "%" PRIu64, value);
}

void json_number(struct json *j, const char *key, int digits, double value)
{
    begin_item(j, key);
    if (isfinite(value))
        fprintf(j->out, "%.*g", digits, value);
    else
        fputs("null", j->out);
}

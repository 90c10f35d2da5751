#include "measure/shown.h"

#include "base/printable.h"

struct shown shown(const char *text)
{
    struct shown out;
    char start[(sizeof out.text - 1) / ESCAPE_LENGTH + 1];
    snprintf(start, sizeof start, "%s", text);
    make_printable(out.text, start, "");
    return out;
}

void print_json_string(const char *text)
{
    struct shown safe = shown(text);
    putchar('"');
    for (const char *at = safe.text; *at; at++)
        printf(*at == '"' || *at == '\\' ? "\\%c" : "%c", *at);
    putchar('"');
}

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

// Hands inih a profile's lines in the one form that it reads as people mean them: keys at the margin, continued lists
// indented, no comments, and no line longer than its buffer.
#include "base/nearest.h"
#include "env/profile/reader.h"

#include <stdio.h>

#define BLANK " \t\f\v"

static void trim_end(char *line, const char *letters)
{
    for (size_t length = strlen(line); length && strchr(letters, line[length - 1]);)
        line[--length] = '\0';
}

// Takes the next line, without its comment or the space around it.
static char *take_line(struct profile *p)
{
    char *line = p->rest;
    char *end = line + strcspn(line, "\r\n");
    size_t returns = strspn(end, "\r");
    p->rest = end + (end[returns] == '\n' ? returns + 1 : *end != '\0');
    *end = '\0';
    p->line++;
    for (char *space = line; (space = strstr(space, "\xc2\xa0"));)
        memset(space, ' ', 2);
    line += strspn(line, BLANK);
    char *at = line;
    while (*at && !((*at == '#' || *at == ';') && (at == line || strchr(BLANK, at[-1]))))
        at++;
    *at = '\0';
    trim_end(line, BLANK "\\");
    return line;
}

static void give_section(struct profile *p, char *text, char *line, int size)
{
    static const char *const sections[] = {"profile", "device", NULL};
    char *close = strchr(text, ']');
    if (!end_key(p))
        return;
    if (!close || close[1]) {
        refuse(p, p->line, "a section's line is [profile] or [device], and nothing more");
        return;
    }
    trim_end(text, BLANK "]");
    struct nearest n = nearest_of(text + 1 + strspn(text + 1, BLANK), sections);
    if (n.distance)
        refuse(p, p->line, "unknown section [%s]; the nearest is [%s]", n.word, n.best);
    snprintf(line, (size_t)size, "[%s]\n", n.best);
    p->has_key = false;
}

// Gives as many whole words of the current line as fit.
static void give_words(struct profile *p, char *line, int size)
{
    size_t room = (size_t)size - 4;
    size_t length = strlen(p->tail);
    if (length > room)
        for (length = room; length && !strchr(BLANK ",;", p->tail[length]);)
            length--;
    if (!length)
        refuse(p, p->line, "a word is longer than %zu characters", room);
    snprintf(line, (size_t)size, "%s%.*s\n", p->continues ? " " : "", (int)length, p->tail);
    p->unanswered = true;
    p->tail += length;
    p->tail += strspn(p->tail, BLANK ",;");
}

char *read_line(char *line, int size, void *profile)
{
    struct profile *p = profile;
    // inih goes on after a line that it cannot read.
    if (p->unanswered)
        refuse(p, p->line, "expected [section] or key = value");
    p->continues = true;
    while (p->result == CLCSPV_OK && (!p->tail || !*p->tail)) {
        if (!*p->rest)
            return NULL;
        char *text = take_line(p);
        if (*text == '[') {
            give_section(p, text, line, size);
            return p->result == CLCSPV_OK ? line : NULL;
        }
        size_t name = strcspn(text, BLANK ":=");
        p->continues = !strchr(text, '=') && !is_key(text, name);
        if (*text && (p->continues ? !p->has_key : !name || !strpbrk(text, ":=")))
            refuse(p, p->line, "expected [section] or key = value, not '%.60s'", text);
        p->has_key |= *text != '\0';
        p->tail = text;
    }
    if (p->result == CLCSPV_OK)
        give_words(p, line, size);
    return p->result == CLCSPV_OK ? line : NULL;
}

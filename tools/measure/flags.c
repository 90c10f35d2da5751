#include "measure/flags.h"
#include "measure/output.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

// getopt_long gives a flag's letter, or else its row counted from FIRST_ROW.
enum { MAX_FLAGS = 40, FIRST_ROW = 256 };

uint64_t parse_count(const char *name, const char *text, uint64_t least, uint64_t most)
{
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value < least || value > most)
        die_usage("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, least, most, text);
    return value;
}

static double parse_ulps(const char *name, const char *text)
{
    char *end = NULL;
    double ulps = strtod(text, &end);
    if (*end || !(ulps >= 1 && ulps <= 1e9))
        die_usage("--%s takes a number from 1 to 1e9, not '%s'", name, text);
    return ulps;
}

void check_list(const char *name, const char *text, const char *choices)
{
    for (const char *at = text;; at++) {
        char word[32] = "";
        size_t length = strcspn(at, ",");
        append(word, sizeof word, "%.*s", length < sizeof word ? (int)length : 0, at);
        if (!listed(choices, word))
            die_usage("--%s takes a list of %s, not '%s'", name, choices, text);
        at += length;
        if (!*at)
            return;
    }
}

static void store(const struct flag *flag, const char *value)
{
    if (flag->on)
        *flag->on = true;
    if (flag->count)
        *flag->count = parse_count(flag->name, value, flag->least, flag->most);
    if (flag->ulps)
        *flag->ulps = parse_ulps(flag->name, value);
    if (!flag->text)
        return;
    if (!*value && !flag->may_be_empty)
        die_usage("--%s needs a value", flag->name);
    if (flag->one_of && !listed(flag->one_of, value))
        die_usage("--%s takes one of %s, not '%s'", flag->name, flag->one_of, value);
    if (flag->list_of)
        check_list(flag->name, value, flag->list_of);
    *flag->text = value;
}

// `code` is what getopt_long left in optopt, and `word` the last argument that it finished.
static _Noreturn void refuse(const struct option *known, int code, const char *word)
{
    for (; known->name; known++)
        if (known->val == code)
            die_usage("--%s %s value", known->name, known->has_arg ? "needs a" : "takes no");
    if (code)
        die_usage("unknown option '-%c'", code);
    die_usage("unknown or ambiguous option '%s'", word);
}

const char *read_flag(int argc, char **argv, const struct flag *flags, const char *help)
{
    struct option known[MAX_FLAGS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MAX_FLAGS + 2] = "h";
    for (int i = 0; i < MAX_FLAGS && flags[i].name; i++) {
        const struct flag *flag = &flags[i];
        bool has_value = flag->text || flag->count || flag->ulps;
        known[i + 1] = (struct option){flag->name, has_value, NULL, flag->letter ? flag->letter : FIRST_ROW + i};
        if (flag->letter)
            append(letters, sizeof letters, "%c%s", flag->letter, has_value ? ":" : "");
    }
    opterr = 0;
    int code = getopt_long(argc, argv, letters, known, NULL);
    if (code == -1)
        return NULL;
    if (code == 'h') {
        fputs(help, stdout);
        finish_stdout();
        exit(0);
    }
    for (int i = 0; known[i + 1].name; i++) {
        if (known[i + 1].val == code) {
            store(&flags[i], optarg);
            return flags[i].name;
        }
    }
    refuse(known, optopt, argv[optind - 1]);
}

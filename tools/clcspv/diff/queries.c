#include "clcspv/diff/reasons.h"

#include "env/device.h"

enum { LONGEST_ANSWER = 100 };

// Maps each query that was made so far about the launch's device or platform to its last answer.
static json_t *answers_for(const struct launch *l)
{
    json_t *answers = json_object();
    for (size_t i = 0; i < l->queries_so_far; i++) {
        const json_t *query = json_array_get(l->trace->queries, i);
        const char *about = text_of(query, "about");
        if (strcmp(about, text_of(l->device, "id")) != 0 && strcmp(about, text_of(l->device, "platform")) != 0)
            continue;
        char name[256];
        const char *kernel = text_of(query, "kernel");
        snprintf(name, sizeof name, "%s%s%s", text_of(query, "name"), *kernel ? " of " : "", kernel);
        json_object_set_new_nocheck(answers, name, json_string(text_of(query, "answer")));
    }
    return answers;
}

// For a long list, such as of extensions.
static void say_own_words(char label, const char *own, const char *other)
{
    char words[1024] = "";
    for (size_t length; (length = strcspn(own += strspn(own, " "), " ")); own += length)
        if (!list_holds(other, own, length))
            snprintf(words + strlen(words), sizeof words - strlen(words), " %.*s", (int)length, own);
    if (*words)
        say("    only %c:%s", label, words);
}

void explain_queries(const struct launch *a, const struct launch *b)
{
    json_t *in_a = answers_for(a);
    json_t *in_b = answers_for(b);
    bool has_any = false;
    const char *name = NULL;
    json_t *answer = NULL;
    json_object_foreach (in_a, name, answer) {
        const char *left = text_of(in_a, name);
        const char *right = text_of(in_b, name);
        if (!json_object_get(in_b, name) || strcmp(left, right) == 0)
            continue;
        if (!has_any)
            say("The program may have chosen by device, as these of its queries had other answers:");
        has_any = true;
        if (strlen(left) <= LONGEST_ANSWER && strlen(right) <= LONGEST_ANSWER) {
            say("  %s: %s in A, %s in B", name, left, right);
            continue;
        }
        say("  %s", name);
        say_own_words('A', left, right);
        say_own_words('B', right, left);
    }
    if (!has_any)
        say("No query about the device had another answer, so the program chose by something else.");
    json_decref(in_a);
    json_decref(in_b);
}

#include "clcspv/diff/reasons.h"

// A program may make its shaders on several threads, so their order does not count.
static json_t *shaders_by_source(const struct trace *t)
{
    json_t *shaders = json_object();
    for (size_t i = 0; i < json_array_size(t->shaders); i++)
        json_object_set(shaders, text_of(json_array_get(t->shaders, i), "source"), json_array_get(t->shaders, i));
    return shaders;
}

static void say_shader(const struct trace *t, const json_t *shader)
{
    say("The first shader that differs:");
    say("  %c: a %s shader of %lld bytes in %s, on %s, with the digest %s", t->label, text_of(shader, "stage"),
        number_of(shader, "size"), t->path, text_of(json_object_get(t->records, text_of(shader, "device")), "name"),
        text_of(shader, "source"));
}

static bool has_all(const struct trace *t, const struct trace *other)
{
    json_t *others = shaders_by_source(other);
    bool agrees = true;
    for (size_t i = 0; agrees && i < json_array_size(t->shaders); i++) {
        const json_t *shader = json_array_get(t->shaders, i);
        const json_t *twin = json_object_get(others, text_of(shader, "source"));
        agrees = twin && !has_other_builtins(shader, twin);
        if (!agrees)
            say_shader(t, shader);
        if (!twin)
            say("%c has no such shader, so the program chose other source or ended early.", other->label);
        else if (!agrees)
            explain_builtins(t->label == 'A' ? shader : twin, t->label == 'A' ? twin : shader);
    }
    json_decref(others);
    return agrees;
}

bool compare_shaders(const struct trace *a, const struct trace *b)
{
    return has_all(a, b) && has_all(b, a);
}

void summarise_shaders(const struct trace *t)
{
    if (!json_array_size(t->shaders))
        return;
    json_t *left = json_array();
    json_t *lost = json_array();
    for (size_t i = 0; i < json_array_size(t->shaders); i++) {
        add_new_names(left, json_object_get(json_array_get(t->shaders, i), "left"), NULL);
        add_new_names(lost, json_object_get(json_array_get(t->shaders, i), "lost"), NULL);
    }
    say_list(t->label == 'A' ? "A's shaders leave to the driver: " : "B's shaders leave to the driver: ", left);
    for (size_t i = 0; i < json_array_size(lost); i++)
        say("%c has lost a promise: %s", t->label, json_string_value(json_array_get(lost, i)));
    json_decref(left);
    json_decref(lost);
}

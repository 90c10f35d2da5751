#include "layers/opencl/trace/reach.h"

static void define(struct name_graph *g, const struct token *name, uint32_t stretch)
{
    *LIST_ADD(g->c, g->definitions) =
        (struct definition){stretch, key_map_get(&g->last_definitions, name->text, name->length)};
    key_map_set(g->c, &g->last_definitions, name->text, name->length, g->definitions.count);
}

static uint32_t add_stretch(struct name_graph *g, const struct token *first, bool is_macro)
{
    *LIST_ADD(g->c, g->stretches) = (struct stretch){first, first, is_macro};
    return g->stretches.count - 1;
}

static void add_macros(struct name_graph *g, const struct token *t)
{
    for (; t->kind != TOKEN_END; t++) {
        if (!t->directive || !is_token(t - 2, "#") || !is_token(t - 1, "define"))
            continue;
        uint32_t index = add_stretch(g, t, true);
        define(g, t, index);
        while (g->stretches.items[index].end->directive == t->directive)
            g->stretches.items[index].end++;
    }
}

void add_to_graph(struct name_graph *g, const char *text)
{
    const struct token *t = split_tokens(g->c, join_lines(g->c, text, NULL));
    add_macros(g, t);
    uint32_t current = add_stretch(g, t, false);
    int depth = 0;
    int parentheses = 0;
    for (; t->kind != TOKEN_END; t++) {
        g->stretches.items[current].end = t + 1;
        if (t->directive)
            continue;
        if (!depth && !parentheses && t->kind == TOKEN_NAME && is_token(t + 1, "(") && !is_token(t, "__attribute__"))
            define(g, t, current);
        depth += is_token(t, "{") - is_token(t, "}");
        parentheses += is_token(t, "(") - is_token(t, ")");
        g->is_unclear |= depth < 0;
        if (!depth && (is_token(t, "}") || is_token(t, ";")))
            current = add_stretch(g, t + 1, false);
    }
    g->is_unclear |= depth || parentheses;
}

struct walk {
    const struct name_graph *g;
    bool *is_reached; // by stretch
    struct words pending;
};

static void reach(struct walk *w, uint32_t stretch)
{
    if (!w->is_reached[stretch])
        words_add(w->g->c, &w->pending, &stretch, 1);
    w->is_reached[stretch] = true;
}

static void reach_definitions(struct walk *w, const char *name, size_t length)
{
    for (uint32_t at = key_map_get(&w->g->last_definitions, name, length); at;
         at = w->g->definitions.items[at - 1].previous)
        reach(w, w->g->definitions.items[at - 1].stretch);
}

void visit_reached_names(const struct name_graph *g, const char *kernel, name_visitor *visit, void *data)
{
    struct walk w = {g, .is_reached = allocate(g->c, g->stretches.count, sizeof(bool))};
    struct key_map seen = {0};
    reach_definitions(&w, kernel, strlen(kernel));
    bool takes_all = g->is_unclear || !w.pending.count;
    for (uint32_t i = 0; takes_all && i < g->stretches.count; i++)
        reach(&w, i);
    while (w.pending.count) {
        const struct stretch *s = &g->stretches.items[w.pending.items[--w.pending.count]];
        for (const struct token *t = s->first; t < s->end; t++) {
            if (t->kind != TOKEN_NAME || (t->directive && !s->is_macro) || key_map_get(&seen, t->text, t->length))
                continue;
            key_map_set(g->c, &seen, t->text, t->length, 1);
            visit(data, format_text(g->c, "%.*s", (int)t->length, t->text));
            reach_definitions(&w, t->text, t->length);
        }
    }
}

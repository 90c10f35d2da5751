// What the tokens of a unit's text, options and headers tell about it. Every branch of every #if counts, so an answer
// errs only towards yes.
#ifndef CLCSPV_SURVEY_H
#define CLCSPV_SURVEY_H

#include "base/map.h"
#include "layer/source/units.h"

struct survey {
    struct context *c;
    struct key_map words; // each name and number -> how it is met
    struct key_map files; // those that have been read
    uint8_t real_types;   // the floating types that it names, as in a builtin_set
    bool pastes;
    bool is_incomplete; // it includes a header that cannot be read
    bool contracts;     // a pragma that cannot be changed lets a * b + c be fused
};

void survey_unit(struct survey *s, const struct unit *unit, const struct build_options *options);

// Whether the name is there, or can be pasted from what is.
bool can_spell(const struct survey *s, const char *name);

static inline bool may_use(const struct survey *s, const char *name)
{
    return s->is_incomplete || can_spell(s, name);
}

// Whether the name stands as if the program declared it outside a function.
bool may_declare(const struct survey *s, const char *name);
// Whether the name is met before any such place.
bool is_used_first(const struct survey *s, const char *name);

// The ON or DEFAULT of the first pragma from `text` on that lets a * b + c be fused, or NULL.
const char *find_contraction(const char *text);

#endif

// The bounds that a target states for itself, in targets/NAME/bounds.tsv.
#include "ulp/suite.h"

#include <string.h>

static const struct {
    const char *target;
    const char *function;
    struct limit limit;
} stated[] = {
#include "stated_rows.inc"
};

struct limit our_limit(const struct subject *subject, const struct form *form)
{
    for (size_t i = 0; subject->target && form->type == FLOAT && i < COUNT_OF(stated); i++)
        if (!strcmp(stated[i].target, subject->target) && !strcmp(stated[i].function, form->builtin->name))
            return stated[i].limit;
    return form->builtin->ours[form->type];
}

// Finds the known name that a misspelt one most resembles.
#ifndef CLCSPV_NEAREST_H
#define CLCSPV_NEAREST_H

#include <string.h>

enum { NEAREST_LENGTH = 64 };

struct nearest {
    const char *word;
    size_t length;
    const char *best; // NULL until a name has been considered
    unsigned distance;
};

// By ASCII's rules, whatever the application's locale.
static inline int fold_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

static inline unsigned smaller(unsigned a, unsigned b)
{
    return a < b ? a : b;
}

// The distance is the number of letters to add, drop, change or swap; it is zero for another letter case.
static inline void consider_name(struct nearest *n, const char *name)
{
    size_t rows = strnlen(name, NEAREST_LENGTH);
    size_t columns = n->length < NEAREST_LENGTH ? n->length : NEAREST_LENGTH;
    unsigned d[NEAREST_LENGTH + 1][NEAREST_LENGTH + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (!i || !j) {
                d[i][j] = (unsigned)(i + j);
                continue;
            }
            unsigned change = d[i - 1][j - 1] + (fold_case(name[i - 1]) != fold_case(n->word[j - 1]));
            d[i][j] = smaller(change, smaller(d[i - 1][j], d[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold_case(name[i - 1]) == fold_case(n->word[j - 2]) &&
                fold_case(name[i - 2]) == fold_case(n->word[j - 1]))
                d[i][j] = smaller(d[i][j], d[i - 2][j - 2] + 1);
        }
    }
    if (!n->best || d[rows][columns] < n->distance) {
        n->best = name;
        n->distance = d[rows][columns];
    }
}

// `names` ends with NULL.
static inline struct nearest nearest_of(const char *word, const char *const *names)
{
    struct nearest n = {.word = word, .length = strlen(word)};
    for (; *names; names++)
        consider_name(&n, *names);
    return n;
}

#endif

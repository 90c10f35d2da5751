// The pass that takes the doubles out of a shader's inputs and outputs, ahead of soft double. It has two files:
// interface_pieces.c declares the new variables, and interfaces.c rewrites the accesses.
//
// A variable with doubles becomes a variable, a "piece", for each location that has doubles, and one for each member
// without any. So each stage gives it the same form, with Int64 or without, and it covers the same components as
// before:
//
//   layout(location = 2) out dvec3 v[2];   ->   uvec4 at location 2, uvec2 at 3, uvec4 at 4, uvec2 at 5
//
// Where a stage has an array of the variable, with an element for each vertex or primitive, each piece is such an
// array.
#ifndef CLCSPV_SOFT_INTERFACES_H
#define CLCSPV_SOFT_INTERFACES_H

#include "passes/soft_double/input.h"

struct interface {
    const uint32_t *variable;
    const uint32_t *vertices; // the array type with an element for each vertex, or NULL
    uint32_t type;            // of the variable, or of such an element
    struct words pieces;      // the new variables, in the order of the type's parts
    struct words piece_types; // without the array for the vertices
};

struct interfaces {
    struct editor *e;
    const struct module *m;
    struct id_map with_doubles; // types
    struct key_map decorations; // for decoration_of()
    struct id_map piece_counts; // type with doubles -> how many pieces it has
    struct id_map numbers;      // variable -> an index in `split` plus one
    LIST(struct interface) split;
};

// A double, or a vector of them.
bool is_of_doubles(const struct interfaces *all, uint32_t type);
// Of a composite type. `at` is the instruction that an error names.
uint32_t count_parts(const struct interfaces *all, const uint32_t *at, uint32_t type);
uint32_t type_of_part(const struct interfaces *all, const uint32_t *at, uint32_t type, uint32_t index);
uint32_t count_pieces(const struct interfaces *all, uint32_t type);

// Fills `all->split`, and puts the pieces in the place of each variable.
void declare_pieces(struct interfaces *all);

#endif

// A reflection as text, in which no name can pass for anything but a name.
#ifndef CLCSPV_REPORT_H
#define CLCSPV_REPORT_H

#include "clcspv.h"

#include <stdio.h>

void print_table(FILE *out, const clcspv_reflection *r);
void print_json(FILE *out, const clcspv_reflection *r);

// Writes `text` with \xNN for each byte that is not printable, and returns how many characters that made.
int print_plain(FILE *out, const char *text);

// report_names.c. The words for reflection's enumerations.

extern const char *const kind_names[];
extern const char *const space_names[];
extern const char *const access_names[];
extern const char *const dimension_names[];
extern const char *const implicit_names[];
const char *addressing_name(const clcspv_sampler *sampler);
const char *filter_name(const clcspv_sampler *sampler);

#endif

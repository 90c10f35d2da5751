// A tab-separated file of results: a line for each function, type and target, kept sorted. Several runs may share one.
#ifndef ULP_TABLE_H
#define ULP_TABLE_H

#include "ulp/suite.h"

enum { TABLE_LINE_SIZE = 8192, MAX_COLUMNS = 16 };

// In a column, for a value that is not there.
#define NO_VALUE "-"

struct table {
    const char *path;
    const char *heading;
    int first_columns; // how many the first release wrote, or 0; its lines get NO_VALUE in the others
};

typedef void line_taker(const struct suite *suite, struct row *row, char *const *fields);

// Calls `take` with the fields of each line that has the row's key. Joined files may have several.
void read_table(const struct table *table, const struct suite *suite, struct row *row, line_taker *take);

// Makes the row's key and these values, with tabs between them, its only line.
void store_in_table(const struct table *table, const struct row *row, const char *values);

#endif

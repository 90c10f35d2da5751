// The names of OpenCL's queries, as a table that utils/query_names.py writes.
#ifndef CLCSPV_QUERY_NAMES_H
#define CLCSPV_QUERY_NAMES_H

struct query_name {
    unsigned number;
    const char *name; // NULL ends the table
};

extern const struct query_name query_names[];

#endif

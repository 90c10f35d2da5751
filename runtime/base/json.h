// Writes JSON as it goes, so that a long measurement shows each row when it is done. Unlike the usual libraries, it
// takes any bytes as a string, and escapes every character that could command a terminal.
#ifndef CLCSPV_JSON_H
#define CLCSPV_JSON_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

// Set the first two and zero the rest. The holder checks the stream for errors.
struct json {
    FILE *out;
    int line_depth; // an item inside more containers than this gets no line of its own
    int depth;
    bool has_items; // the innermost container
};

// `key` is NULL for an item of an array, and for the document itself.
void json_begin_object(struct json *j, const char *key);
void json_end_object(struct json *j);
void json_begin_array(struct json *j, const char *key);
void json_end_array(struct json *j);

// A byte that is not UTF-8 becomes U+FFFD.
void json_text(struct json *j, const char *key, const char *text);
// A string of at least so many hexadecimal digits, after `prefix`, which is "" or "0x".
void json_hex(struct json *j, const char *key, const char *prefix, int digits, uint64_t value);
void json_bool(struct json *j, const char *key, bool value);
void json_count(struct json *j, const char *key, uint64_t value);
// With so many significant digits. JSON has no infinity and no NaN, so they become null.
void json_number(struct json *j, const char *key, int digits, double value);

#endif

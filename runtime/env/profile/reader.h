// The state of reading one profile.
#ifndef CLCSPV_PROFILE_READER_H
#define CLCSPV_PROFILE_READER_H

#include "env/options.h"

enum { WORD_SIZE = 4096 };

struct profile {
    const char *path;
    clcspv_options *options;
    clcspv_device *device;
    clcspv_log *log;
    clcspv_log detail;
    clcspv_result result;
    char *base;

    // lines.c
    char *rest;   // the lines still to be read
    char *tail;   // what inih has not yet been given of the current line
    int line;     // its number
    bool has_key; // the section has a key that a line can continue
    bool continues;
    bool unanswered; // inih has been given words, and has not passed them on

    // keys.c
    const struct key *key;
    unsigned keys_seen;
    bool describes_device;
    int key_line;
    bool has_value;
    // A builtin waits here until it is known whether types follow.
    char builtin[WORD_SIZE];
    int builtin_line;
    bool has_types, wants_type;
};

// Reports the first fault only, at `line` unless that is zero. Returns false.
PRINTF_LIKE(3, 4) bool refuse(struct profile *p, int line, const char *format, ...);
// The same for a lack of memory.
bool run_out(struct profile *p);

// lines.c. inih's reader.
char *read_line(char *line, int size, void *profile);

// keys.c. inih's handler, and the end of a key's lines.
int take_value(void *profile, const char *section, const char *name, const char *value);
bool end_key(struct profile *p);
bool is_key(const char *name, size_t length);

#endif

// Writing a tool's results. A file is replaced in one step when the new one is whole, so a failure leaves the old one.
#ifndef SUITE_OUTPUT_H
#define SUITE_OUTPUT_H

#include "measure/util.h"

// Fails now if the file could not be written after the minutes of measuring.
void check_output(const char *path);

// A file's contents, gathered in memory.
struct draft {
    FILE *file;
    char *text;
    size_t size;
};

void open_draft(struct draft *draft);

// Writes the draft and frees it. A symbolic link stays one, and a file keeps its mode.
void finish_draft(struct draft *draft, const char *path);

// Fails if anything on standard output was lost.
void finish_stdout(void);

#endif

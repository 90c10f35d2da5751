// Names from outside, such as a device's or a profile's, made safe to print.
#ifndef SUITE_SHOWN_H
#define SUITE_SHOWN_H

#include <stdio.h>

struct shown {
    char text[4 * FILENAME_MAX];
};

// One line of UTF-8 that commands no terminal: each byte of a control character or of a broken sequence becomes \xNN.
// What is longer than a path is cut off.
struct shown shown(const char *text);

#endif

// The child of a fork has none of the threads that a driver started in the parent. It can still build programs, but on
// PoCL 7.1 it waits for ever for a kernel (test_a_forked_child_builds_for_a_device_that_is_not_checked).
#ifndef CLCSPV_FORKS_H
#define CLCSPV_FORKS_H

#include <stdbool.h>

// Called when the loader starts the layer, by which time the drivers may have started their threads.
void note_first_process(void);
// False, after a note to the user, in a process that was forked since.
bool may_launch_check(void);
// Whether a check was skipped, so that the process may have built slower code than the device needs.
bool has_skipped_check(void);

#endif

// The child of a fork has none of the threads that a driver started in the parent. It can still build programs, but on
// PoCL 7.1 it waits for ever for a kernel (test_a_forked_child_builds_for_a_device_that_is_not_checked).
#include "layer/layer.h"

#include <stdatomic.h>
#include <unistd.h>

static pid_t first_process;
static atomic_bool is_unchecked;

void note_first_process(void)
{
    first_process = getpid();
}

bool may_launch_check(void)
{
    if (getpid() == first_process)
        return true;
    if (!atomic_exchange(&is_unchecked, true))
        tell("a forked process cannot check its device, so its programs get slower code; build one program before the "
             "fork");
    return false;
}

bool has_skipped_check(void)
{
    return is_unchecked;
}

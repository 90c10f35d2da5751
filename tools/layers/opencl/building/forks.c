#include "layers/opencl/building/forks.h"

#include "layers/shared/messages.h"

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

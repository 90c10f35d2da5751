#include "layers/shared/policy.h"

#include "common/variables.h"
#include "layers/shared/session.h"
#include "layers/shared/trace.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

// What the user can put right fails, unless --fallback is given. A shader's missing type is the exception: Vulkan has
// no build log, and a graphics program seldom survives the failure of one shader among hundreds.
bool may_fall_back(enum obstacle obstacle)
{
    return obstacle == PROGRAM_ITSELF || obstacle == SHADER_LACKS_TYPE || settings()->allows_fallback;
}

bool accept_losses(const clcspv_log *losses, clcspv_log *log)
{
    bool refuses = settings()->is_required;
    const char *kind = refuses ? "error (--require)" : "warning";
    for (const char *line = log_text(losses); *line; line += strcspn(line, "\n") + 1) {
        int length = (int)strcspn(line, "\n");
        if (is_first_time("lost: %.*s", length, line))
            tell("%s: %.*s", kind, length, line);
        if (refuses)
            log_add(log, "clcspv: %s: %.*s", kind, length, line);
    }
    return !refuses || (!losses->length && !losses->lost);
}

void lose_layer(const char *reason)
{
    clcspv_log losses = {0};
    log_add(&losses, "%s", reason);
    if (!accept_losses(&losses, NULL))
        _exit(EXIT_FAILURE);
    free(losses.text);
}

void note_arrival(void)
{
    const char *witness = secure_getenv(WITNESS_VARIABLE);
    if (witness)
        utimensat(AT_FDCWD, witness, NULL, 0);
    begin_trace();
}

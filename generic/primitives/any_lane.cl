// The scalar meaning of the linker's test across lanes. It has no floating type, so one precision defines it.
#include <clc/real.h>

#if CLC_FLOAT
__attribute__((overloadable, noinline, const)) bool __clc_any_lane(bool condition)
{
    return condition;
}
#endif

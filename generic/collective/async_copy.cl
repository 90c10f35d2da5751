// Async copies are done at once, shared among the work-items, and waiting for them is a barrier.
// The linker passes an element of any type as a number of `units`, which are integers of at most 32 bits.
#include "work_items.h"

#if CLC_CHAR || CLC_SHORT || CLC_INT

EXPORT void __clc_async_copy(local uword *to, const global uword *from, size_t count, size_t stride, size_t units)
{
    for (size_t i = own_id(); i < count; i += group_size())
        for (size_t unit = 0; unit < units; unit++)
            to[i * units + unit] = from[i * stride * units + unit];
}

EXPORT void __clc_async_copy(global uword *to, const local uword *from, size_t count, size_t stride, size_t units)
{
    for (size_t i = own_id(); i < count; i += group_size())
        for (size_t unit = 0; unit < units; unit++)
            to[i * stride * units + unit] = from[i * units + unit];
}

#endif

#if CLC_INT

EXPORT void __clc_OpGroupWaitEvents(void)
{
    barrier(LOCAL_FENCE | GLOBAL_FENCE);
}

#endif

#include "work_items.h"

EXPORT element __clc_OpGroupBroadcast(element value, local uword *scratch, uint x, uint y, uint z)
{
    if (own_id() == linear_id(x, y, z))
        *scratch = to_word(value);
    barrier(LOCAL_FENCE);
    uword shared = *scratch;

    // The next collective may write the scratch only when all have read it.
    barrier(LOCAL_FENCE);
    return from_word(shared);
}

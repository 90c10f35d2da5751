// Reductions and scans over a work-group, in local scratch that the linker adds.
//
// Some work-items each scan one run of values, then one scans the ends of the runs. That is linear work, which suits
// a CPU, in few serial steps, which suits a GPU; and floating-point sums have one order on every device.
#include "combine.h"
#include "work_items.h"

// SPIR-V's numbers for the group operations.
enum { REDUCE, INCLUSIVE_SCAN, EXCLUSIVE_SCAN };

#define RUN 32U

HELPER uint minimum(uint a, uint b)
{
    return pick(a < b, a, b);
}

// Afterwards the last value of each whole run covers all values up to it, and the others cover their run.
HELPER void scan_runs(int operation, local uword *values, uint count)
{
    uint id = own_id();
    for (uint i = id * RUN + 1; i < minimum(id * RUN + RUN, count); i++)
        values[i] = combine(operation, values[i - 1], values[i]);
    barrier(LOCAL_FENCE);
    for (uint i = 2 * RUN - 1; i < pick(id == 0, count, 0); i += RUN)
        values[i] = combine(operation, values[i - RUN], values[i]);
    barrier(LOCAL_FENCE);
}

// The first `count` values combined. Reading index 0 in place of what is not there keeps this free of branches.
HELPER uword prefix(int operation, local uword *values, uint count)
{
    uint in_whole_runs = count & -RUN;
    uword runs = values[pick(in_whole_runs != 0, in_whole_runs - 1, 0)];
    uword rest = values[pick(count != 0, count - 1, 0)];
    return combine(operation, (uword)pick(in_whole_runs != 0, runs, neutral(operation)),
                   (uword)pick(count != in_whole_runs, rest, neutral(operation)));
}

// A group that is larger than the scratch takes several rounds, so a profile that understates it costs only time.
HELPER element scan(int operation, element value, local uword *scratch, uint capacity, uint kind)
{
    uint id = own_id(), size = group_size();
    uint wanted = pick(kind == REDUCE, size, pick(kind == INCLUSIVE_SCAN, id + 1, id));
    uword result = neutral(operation);
    uint first = 0;
    do {
        uint count = minimum(size - first, capacity);
        if (id - first < count)
            scratch[id - first] = to_word(value);
        barrier(LOCAL_FENCE);
        scan_runs(operation, scratch, count);
        uint taken = pick(wanted > first, minimum(wanted - first, count), 0);
        result = combine(operation, result, prefix(operation, scratch, taken));
        barrier(LOCAL_FENCE);
        first += capacity;
    } while (first < size);
    return from_word(pick(wanted == 0, identity(operation), result));
}

#define SCAN(name, operation)                                                                                          \
    EXPORT element __clc_##name(element value, local uword *scratch, uint capacity, uint kind)                         \
    {                                                                                                                  \
        return scan(operation, value, scratch, capacity, kind);                                                        \
    }

#if FLOATING
SCAN(OpGroupFAdd, ADD)
SCAN(OpGroupFMin, MIN)
SCAN(OpGroupFMax, MAX)
#else
SCAN(OpGroupIAdd, ADD)
SCAN(OpGroupSMin, MIN)
SCAN(OpGroupSMax, MAX)
SCAN(OpGroupUMin, UNSIGNED_MIN)
SCAN(OpGroupUMax, UNSIGNED_MAX)
#endif

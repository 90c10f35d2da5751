// What the collectives ask of the device: work-item ids and a barrier.
#pragma once

#include <clc/element.h>

typedef __SIZE_TYPE__ size_t;

__attribute__((overloadable, const)) size_t get_local_id(uint dimension);
__attribute__((overloadable, const)) size_t get_local_size(uint dimension);
__attribute__((overloadable, convergent)) void barrier(uint fences);

enum { LOCAL_FENCE = 1, GLOBAL_FENCE = 2 };

HELPER uint linear_id(uint x, uint y, uint z)
{
    return x + (uint)get_local_size(0) * (y + (uint)get_local_size(1) * z);
}

HELPER uint own_id(void)
{
    return linear_id(get_local_id(0), get_local_id(1), get_local_id(2));
}

HELPER uint group_size(void)
{
    return get_local_size(0) * get_local_size(1) * get_local_size(2);
}

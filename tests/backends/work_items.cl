// Ids, a barrier, both kinds of local memory, constant memory, a private array, a generic pointer and atomics.
constant int weights[3] = {3, 5, 7};

void bump(int *p)
{
    ++*p;
}

kernel void work_items(global int *out, global int *counters, local int *given, local int *second)
{
    local int own[64];
    size_t me = get_local_linear_id(), size = get_local_size(0) * get_local_size(1) * get_local_size(2);
    int place = get_global_linear_id();
    own[me] = place;
    given[me] = 2 * place;
    second[me] = 3 * place;
    barrier(CLK_LOCAL_MEM_FENCE);

    int held[4] = {0};
    bump(&held[place % 4]);
    global int *row = out + 24 * place;
    for (int axis = 0; axis < 3; axis++) {
        row[6 * axis] = get_global_id(axis);
        row[6 * axis + 1] = get_local_id(axis);
        row[6 * axis + 2] = get_group_id(axis);
        row[6 * axis + 3] = get_global_size(axis);
        row[6 * axis + 4] = get_local_size(axis);
        row[6 * axis + 5] = get_num_groups(axis);
    }
    row[18] = own[size - 1 - me];
    row[19] = given[size - 1 - me];
    row[20] = second[size - 1 - me];
    row[21] = weights[place % 3];
    row[22] = held[place % 3];
    row[23] = work_group_reduce_add(place);
    atomic_add(&counters[0], place);
    atomic_max(&counters[1], place);
    atomic_min(&counters[2], -place);
    atomic_inc(&counters[3]);
    atomic_cmpxchg(&counters[4], 0, 9);
}

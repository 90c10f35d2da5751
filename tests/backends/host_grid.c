// Runs the kernel `work_items`, as lowered for NVPTX, on threads of the host, and prints its two arrays. The test has
// renamed each NVVM intrinsic to one of the functions here.
#include <pthread.h>
#include <stdio.h>

enum { GROUP_ITEMS = 4 * 3 * 2, GROUPS = 2 * 3 * 4, ROW = 24, COUNTERS = 5 };
static const int sizes[3] = {4, 3, 2};
static const int counts[3] = {2, 3, 4};

void work_items(int *out, int *counters, long given, long second);

_Alignas(128) int __clc_shared[2 * GROUP_ITEMS];
static int out[GROUPS * GROUP_ITEMS * ROW];
static int counters[COUNTERS];
static pthread_barrier_t barrier;
static int group;
static _Thread_local int item;

static int digit(int number, const int *bases, int axis)
{
    for (int i = 0; i < axis; i++)
        number /= bases[i];
    return number % bases[axis];
}

#define REGISTER(name, value)                                                                                          \
    int nvvm_read_ptx_sreg_##name(void)                                                                                \
    {                                                                                                                  \
        return value;                                                                                                  \
    }
#define AXIS(letter, axis)                                                                                             \
    REGISTER(tid_##letter, digit(item, sizes, axis))                                                                   \
    REGISTER(ntid_##letter, sizes[axis])                                                                               \
    REGISTER(ctaid_##letter, digit(group, counts, axis))                                                               \
    REGISTER(nctaid_##letter, counts[axis])

AXIS(x, 0)
AXIS(y, 1)
AXIS(z, 2)

void nvvm_barrier0(void)
{
    pthread_barrier_wait(&barrier);
}

static void *run_item(void *number)
{
    item = *(int *)number;
    work_items(out, counters, 0, GROUP_ITEMS * sizeof(int));
    return NULL;
}

int main(void)
{
    pthread_barrier_init(&barrier, NULL, GROUP_ITEMS);
    for (group = 0; group < GROUPS; group++) {
        pthread_t threads[GROUP_ITEMS];
        int numbers[GROUP_ITEMS];
        for (int i = 0; i < GROUP_ITEMS; i++) {
            numbers[i] = i;
            if (pthread_create(&threads[i], NULL, run_item, &numbers[i]))
                return 1;
        }
        for (int i = 0; i < GROUP_ITEMS; i++)
            pthread_join(threads[i], NULL);
    }
    fwrite(out, sizeof out, 1, stdout);
    fwrite(counters, sizeof counters, 1, stdout);
    return 0;
}

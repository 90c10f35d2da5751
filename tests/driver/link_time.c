// Prints the median time in seconds of a link with the library already open. Usage: link-time TARGET MODULE
#include "support.h"

#include <time.h>

enum { LINKS = 1001 };

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int argc, char **argv)
{
    REQUIRE(argc == 3);
    clcspv_input module = load(argv[2]);
    clcspv_library *library = NULL;
    REQUIRE(clcspv_library_open(argv[1], 64, &library, NULL) == CLCSPV_OK);
    double times[LINKS];
    for (int i = 0; i < LINKS; i++) {
        uint32_t *linked = NULL;
        size_t size = 0;
        double start = now();
        clcspv_result result = clcspv_link(library, NULL, module.data, module.size, &linked, &size, NULL);
        clcspv_free(linked);
        times[i] = now() - start;
        REQUIRE(result == CLCSPV_OK && size > module.size);
    }
    qsort(times, LINKS, sizeof *times, compare);
    printf("%.9f\n", times[LINKS / 2]);
    clcspv_library_destroy(library);
    free((void *)module.data);
    return 0;
}

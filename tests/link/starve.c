// Fails each allocation of opening a library and linking a module, one at a time. Every failure must come back as
// CLCSPV_OUT_OF_MEMORY, with nothing leaked. The linker's --wrap option routes the library's allocations here.
#include <clcspv.h>
#include <stdbool.h>
#include <stdio.h>

void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);

static long until_failure;
static long live;

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

void *__wrap_malloc(size_t size)
{
    return until_failure-- ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return until_failure-- ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (!memory)
        return __wrap_malloc(size);
    return until_failure-- ? __real_realloc(memory, size) : NULL;
}

void __wrap_free(void *memory)
{
    live -= memory != NULL;
    __real_free(memory);
}

static clcspv_result open_and_link(const char *target, const void *module, size_t size)
{
    clcspv_library *library = NULL;
    uint32_t *linked = NULL;
    size_t linked_size = 0;
    clcspv_result result = clcspv_library_open(target, 64, &library, NULL);
    if (result == CLCSPV_OK)
        result = clcspv_link(library, NULL, module, size, &linked, &linked_size, NULL);
    clcspv_free(linked);
    clcspv_library_destroy(library);
    return result;
}

// The module comes on standard input. Prints how many allocations were failed.
int main(int argc, char **argv)
{
    static char module[1 << 20];
    size_t size = fread(module, 1, sizeof module, stdin);
    for (long allowed = 0; argc == 2; allowed++) {
        until_failure = allowed;
        clcspv_result result = open_and_link(argv[1], module, size);
        bool starved = until_failure < 0;
        if (result != (starved ? CLCSPV_OUT_OF_MEMORY : CLCSPV_OK) || live) {
            fprintf(stderr, "allocation %ld: result %d, %ld blocks leaked\n", allowed, result, live);
            return 1;
        }
        if (!starved) {
            printf("%ld\n", allowed);
            return 0;
        }
    }
    return 2;
}

// Fails each allocation of every call that makes one, in turn, those inside the C library too. The call must return
// CLCSPV_OUT_OF_MEMORY or else its usual answer, and leak nothing.
// Usage: starve PROFILE MODULE OTHER-MODULE LIBRARY. Prints each call's usual result, and how often it ran out.
#include "../driver/support.h"

#include <errno.h>
#include <stdbool.h>
#include <string.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);
void __libc_free(void *memory);

static long until_failure = -1;
static long live;

static bool starves(void)
{
    if (until_failure--)
        return false;
    errno = ENOMEM;
    return true;
}

static void *counted(void *memory)
{
    live += memory != NULL;
    return memory;
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's names are reserved

void *malloc(size_t size)
{
    return starves() ? NULL : counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size)
{
    return starves() ? NULL : counted(__libc_calloc(count, size));
}

void *realloc(void *memory, size_t size)
{
    if (!memory)
        return malloc(size);
    return starves() ? NULL : __libc_realloc(memory, size);
}

void free(void *memory)
{
    live -= memory != NULL;
    __libc_free(memory);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static const char *profile;
static clcspv_input modules[2], library_file;
static clcspv_library *library;
static clcspv_options *options;
static clcspv_device *device;
static uint64_t answer; // a digest of what the call gave

// A failed call gives nothing.
static clcspv_result take(clcspv_result result, void *data, size_t size)
{
    REQUIRE(!data == (result != CLCSPV_OK));
    for (size_t i = 0; data && i < size; i++)
        answer = 31 * answer + ((const unsigned char *)data)[i];
    clcspv_free(data);
    return result;
}

static clcspv_result create_handles(clcspv_log *log)
{
    (void)log;
    clcspv_options *copy = clcspv_options_copy(options);
    clcspv_device *other = clcspv_device_create("other");
    clcspv_result result = copy && other ? CLCSPV_OK : CLCSPV_OUT_OF_MEMORY;
    clcspv_options_destroy(copy);
    clcspv_device_destroy(other);
    return result;
}

static clcspv_result list_targets(clcspv_log *log)
{
    char *names = NULL;
    clcspv_result result = clcspv_list_targets(&names, log);
    return take(result, names, names ? strlen(names) : 0);
}

static clcspv_result open_library(clcspv_log *log)
{
    clcspv_library *opened[2] = {NULL};
    clcspv_result result = clcspv_library_open("generic", 64, &opened[0], log);
    if (result == CLCSPV_OK)
        result = clcspv_library_open_memory(library_file.data, library_file.size, &opened[1], log);
    REQUIRE(!opened[1] == (result != CLCSPV_OK));
    clcspv_library_destroy(opened[0]);
    clcspv_library_destroy(opened[1]);
    return result;
}

static clcspv_result read_profile(clcspv_log *log)
{
    char *base = NULL;
    clcspv_result result = clcspv_profile_read(profile, options, &base, log);
    return take(result, base, base ? strlen(base) : 0);
}

static clcspv_result find_pointer_bits(clcspv_log *log)
{
    unsigned bits = 0;
    clcspv_result result = clcspv_module_pointer_bits(modules->data, modules->size, &bits, log);
    answer = bits;
    return result;
}

static clcspv_result check_device(clcspv_log *log)
{
    return clcspv_device_check(device, modules->data, modules->size, log);
}

static clcspv_result link_module(clcspv_log *log)
{
    uint32_t *linked = NULL;
    size_t size = 0;
    clcspv_result result = clcspv_link(library, options, modules->data, modules->size, &linked, &size, log);
    return take(result, linked, size);
}

static clcspv_result join(size_t count, clcspv_log *log)
{
    uint32_t *joined = NULL;
    size_t size = 0;
    clcspv_result result = clcspv_join(modules, count, 0, &joined, &size, log);
    return take(result, joined, size);
}

static clcspv_result join_one(clcspv_log *log)
{
    return join(1, log);
}

static clcspv_result join_two(clcspv_log *log)
{
    return join(2, log);
}

static clcspv_result reflect(clcspv_log *log)
{
    clcspv_reflection *reflection = NULL;
    clcspv_result result = clcspv_reflect(modules->data, modules->size, &reflection, log);
    REQUIRE(!reflection == (result != CLCSPV_OK));
    answer = reflection ? reflection->kernels[0]->argument_count + 100 * reflection->builtins.count : 0;
    clcspv_reflection_destroy(reflection);
    return result;
}

static clcspv_result attempt(clcspv_result (*call)(clcspv_log *log))
{
    answer = 0;
    clcspv_log *log = clcspv_log_create();
    clcspv_result result = log ? call(log) : CLCSPV_OUT_OF_MEMORY;
    REQUIRE(!log || result == CLCSPV_OK || call == create_handles || *clcspv_log_text(log));
    clcspv_log_destroy(log);
    return result;
}

static void starve(const char *name, clcspv_result (*call)(clcspv_log *log))
{
    // This also lets the C library make what it keeps for good.
    clcspv_result usual = attempt(call);
    uint64_t usual_answer = answer;
    long before = live;
    long refusals = 0;
    bool starved = true;
    for (long allowed = 0; starved; allowed++) {
        until_failure = allowed;
        clcspv_result result = attempt(call);
        starved = until_failure < 0;
        until_failure = -1;
        refusals += result == CLCSPV_OUT_OF_MEMORY;
        if (live != before || (result != CLCSPV_OUT_OF_MEMORY && (result != usual || answer != usual_answer))) {
            fprintf(stderr, "%s, allocation %ld: result %d, %ld blocks leaked\n", name, allowed, result, live - before);
            exit(1);
        }
    }
    printf("%s %d %ld\n", name, usual, refusals);
}

#define STARVE(call) starve(#call, call)

int main(int argc, char **argv)
{
    REQUIRE(argc == 5);
    profile = argv[1];
    modules[0] = load(argv[2]);
    modules[1] = load(argv[3]);
    library_file = load(argv[4]);
    options = clcspv_options_create();
    device = clcspv_device_create(NULL);
    REQUIRE(!clcspv_device_add_capabilities(device, "Kernel", NULL));
    REQUIRE(!clcspv_library_open("generic", 64, &library, NULL));
    STARVE(create_handles);
    STARVE(list_targets);
    STARVE(open_library);
    STARVE(read_profile);
    STARVE(find_pointer_bits);
    STARVE(check_device);
    STARVE(link_module);
    STARVE(join_one);
    STARVE(join_two);
    STARVE(reflect);
    return 0;
}

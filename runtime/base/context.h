// Memory and failure for one job. All memory comes from the job's arena and a failure unwinds to context_run,
// so no pass checks an allocation or frees anything.
#ifndef CLCSPV_CONTEXT_H
#define CLCSPV_CONTEXT_H

#include "base/log.h"

#include <setjmp.h>

struct context {
    clcspv_log *log;
    struct chunk *chunks;
    char *free_start;
    size_t free_size;
    uint64_t earned, spent;
    clcspv_result result;
    jmp_buf escape;
};

// Runs `job` and returns how it ended. What it allocated lives until context_release.
clcspv_result context_run(struct context *c, void (*job)(struct context *, void *), void *argument);
void context_release(struct context *c);
// Both of them, for a job that leaves nothing in its memory.
clcspv_result run_job(clcspv_log *log, void (*job)(struct context *, void *), void *argument);

PRINTF_LIKE(3, 4) _Noreturn void fail(struct context *c, clcspv_result result, const char *format, ...);
_Noreturn void fail_for_memory(struct context *c);
// Fails when the log already says why.
_Noreturn void unwind(struct context *c, clcspv_result result);

// A small module can be made to ask for endless work, say by a long name that is read for each of many uses. So a job
// has an allowance, which grows with each byte that it reads. An allocation spends its size in bytes, and a loop that
// may run over the same words many times spends its steps.
enum { BASE_ALLOWANCE = 128 << 20, ALLOWANCE_PER_BYTE = 128 };
void spend(struct context *c, size_t amount);

// Zeroed memory for `count` items.
void *allocate(struct context *c, size_t count, size_t size);

PRINTF_LIKE(2, 3) char *format_text(struct context *c, const char *format, ...);

void *move_to_larger(struct context *c, void *items, uint32_t *capacity, size_t needed, size_t size);

// Returns `items`, moved if need be, with room for `needed` of them.
static inline void *grow(struct context *c, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    return items && needed <= *capacity ? items : move_to_larger(c, items, capacity, needed, size);
}

#define LIST(type)                                                                                                     \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

// Adds a zeroed item to a LIST and gives its address, which holds until the next one is added.
#define LIST_ADD(c, list)                                                                                              \
    ((list).items = grow(c, (list).items, &(list).capacity, (size_t)(list).count + 1, sizeof *(list).items),           \
     &(list).items[(list).count++])

struct words {
    uint32_t *items;
    uint32_t count, capacity;
};

void words_add(struct context *c, struct words *words, const uint32_t *items, size_t count);

// Copies words out of the job's memory, for a holder who frees them with free(). `size` is in bytes.
void export_words(struct context *c, struct words words, uint32_t **data, size_t *size);

// Spreads a list of words over two parameters: their address and their number.
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, (uint32_t)(sizeof((const uint32_t[]){__VA_ARGS__}) / 4)

#endif

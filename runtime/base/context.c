#include "base/context.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_SIZE = 32 * 1024 };

struct chunk {
    struct chunk *next;
    max_align_t data[];
};

clcspv_result context_run(struct context *c, void (*job)(struct context *, void *), void *argument)
{
    c->result = CLCSPV_OK;
    if (!setjmp(c->escape))
        job(c, argument);
    return c->result;
}

void context_release(struct context *c)
{
    while (c->chunks) {
        struct chunk *next = c->chunks->next;
        free(c->chunks);
        c->chunks = next;
    }
    c->free_size = 0;
}

clcspv_result run_job(clcspv_log *log, void (*job)(struct context *, void *), void *argument)
{
    struct context c = {.log = log};
    clcspv_result result = context_run(&c, job, argument);
    context_release(&c);
    return result;
}

void unwind(struct context *c, clcspv_result result)
{
    c->result = result;
    longjmp(c->escape, 1);
}

void fail(struct context *c, clcspv_result result, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    log_add_list(c->log, "", format, arguments);
    va_end(arguments);
    unwind(c, result);
}

void fail_for_memory(struct context *c)
{
    fail(c, CLCSPV_OUT_OF_MEMORY, "out of memory");
}

void spend(struct context *c, size_t amount)
{
    c->spent += amount;
    if (c->spent > BASE_ALLOWANCE + c->earned)
        fail(c, CLCSPV_UNSUPPORTED, "the module needs far more memory or work than its size explains: split it");
}

static void *new_chunk(struct context *c, size_t size)
{
    spend(c, size);
    struct chunk *chunk = calloc(1, sizeof *chunk + size);
    if (!chunk)
        fail_for_memory(c);
    chunk->next = c->chunks;
    c->chunks = chunk;
    return chunk->data;
}

void *allocate(struct context *c, size_t count, size_t size)
{
    if (count > SIZE_MAX / 2 / size)
        fail_for_memory(c);
    size_t bytes = (count * size / alignof(max_align_t) + 1) * alignof(max_align_t);
#ifdef CLCSPV_SEPARATE_BLOCKS
    // A block of its own lets AddressSanitizer see each overrun.
    return new_chunk(c, count * size);
#endif
    if (bytes > CHUNK_SIZE / 4)
        return new_chunk(c, bytes);
    if (bytes > c->free_size) {
        c->free_start = new_chunk(c, CHUNK_SIZE);
        c->free_size = CHUNK_SIZE;
    }
    void *memory = c->free_start;
    c->free_start += bytes;
    c->free_size -= bytes;
    return memory;
}

char *format_text(struct context *c, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    size_t size = length < 0 ? SIZE_MAX : (size_t)length + 1;
    char *text = allocate(c, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void *move_to_larger(struct context *c, void *items, uint32_t *capacity, size_t needed, size_t size)
{
    if (needed > UINT32_MAX / 4)
        fail_for_memory(c);
    size_t larger = 2 * needed + 16;
    void *moved = allocate(c, larger, size);
    if (items)
        memcpy(moved, items, *capacity * size);
    *capacity = (uint32_t)larger;
    return moved;
}

void words_add(struct context *c, struct words *words, const uint32_t *items, size_t count)
{
    if (!count)
        return;
    words->items = grow(c, words->items, &words->capacity, words->count + count, sizeof *items);
    memcpy(words->items + words->count, items, count * sizeof *items);
    words->count += (uint32_t)count;
}

void export_words(struct context *c, struct words words, uint32_t **data, size_t *size)
{
    size_t bytes = words.count * sizeof **data;
    *data = malloc(bytes);
    if (!*data)
        fail_for_memory(c);
    memcpy(*data, words.items, bytes);
    *size = bytes;
}

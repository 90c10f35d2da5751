#include "bench/host.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

static const char file_prefix[] = "host:";
enum { CACHE_LINE = 64 };

static bool names_file(const char *name)
{
    return strncmp(name, file_prefix, strlen(file_prefix)) == 0;
}

bool names_host(const char *name)
{
    return strcmp(name, "libm") == 0 || names_file(name);
}

void *find_on_host(const char *name, const struct form *form)
{
    const struct builtin *builtin = form->builtin;
    if (form->type == HALF || !listed("r,rr", builtin->arguments) || !listed("r", builtin->results))
        return NULL;
    char type[NAME_SIZE];
    char symbol[2 * NAME_SIZE] = "";
    type_name(type, form, 'r');
    if (names_file(name))
        append(symbol, sizeof symbol, "%s_%s", builtin->source, type);
    else
        append(symbol, sizeof symbol, "%s%s", builtin->source, form->type == FLOAT ? "f" : "");
    // The C library by its file, since a runtime may have brought one with the same names.
    void *library = dlopen(names_file(name) ? name + strlen(file_prefix) : "libm.so.6", RTLD_NOW);
    if (!library)
        die("%s", dlerror());
    return dlsym(library, symbol);
}

#define TIME_CALLS(real)                                                                                               \
    static double time_##real(const char *name, const struct form *form, const struct sample *samples, size_t count,   \
                              size_t repeats)                                                                          \
    {                                                                                                                  \
        typedef real number;                                                                                           \
        void *function = find_on_host(name, form);                                                                     \
        number *memory = checked_calloc(3 * count + CACHE_LINE, sizeof *memory);                                       \
        number *x = memory + -(uintptr_t)memory % CACHE_LINE / sizeof *memory;                                         \
        number *y = x + 2 * count;                                                                                     \
        for (size_t i = 0; i < 3 * count; i++)                                                                         \
            x[i] = (number)to_double(form->type, samples[i % count].x[i / count]);                                     \
        bool is_binary = form->builtin->arguments[1];                                                                  \
        bool takes_arrays = names_file(name);                                                                          \
        double start = seconds_now();                                                                                  \
        for (size_t repeat = 0; repeat < repeats; repeat++) {                                                          \
            if (takes_arrays)                                                                                          \
                ((void (*)(number *, number *, number *, size_t))function)(y, x, x + count, count);                    \
            for (size_t i = 0; !takes_arrays && i < count; i++)                                                        \
                y[i] = is_binary ? ((number(*)(number, number))function)(x[i], x[count + i])                           \
                                 : ((number(*)(number))function)(x[i]);                                                \
        }                                                                                                              \
        double seconds = seconds_now() - start;                                                                        \
        free(memory);                                                                                                  \
        return seconds;                                                                                                \
    }

TIME_CALLS(float)
TIME_CALLS(double)

double time_on_host(const char *name, const struct form *form, const struct sample *samples, size_t count,
                    size_t repeats)
{
    return (form->type == FLOAT ? time_float : time_double)(name, form, samples, count, repeats);
}

#include "bench/libm.h"

#include <dlfcn.h>
#include <stdlib.h>

void *find_in_libm(const struct form *form)
{
    const struct builtin *builtin = form->builtin;
    char name[NAME_SIZE] = "";
    append(name, sizeof name, "%s%s", builtin->source, form->type == FLOAT ? "f" : "");
    bool fits = form->type != HALF && listed("r,rr", builtin->arguments) && listed("r", builtin->results);
    // By its file, since a runtime may have brought a library with the same names.
    void *library = fits ? dlopen("libm.so.6", RTLD_NOW) : NULL;
    return library ? dlsym(library, name) : NULL;
}

#define TIME_CALLS(real)                                                                                               \
    static double time_##real(const struct form *form, const struct sample *samples, size_t count, size_t repeats)     \
    {                                                                                                                  \
        typedef real number;                                                                                           \
        number (*unary)(number) = (number(*)(number))find_in_libm(form);                                               \
        number (*binary)(number, number) = (number(*)(number, number))find_in_libm(form);                              \
        number *x = checked_calloc(3 * count, sizeof *x);                                                              \
        for (size_t i = 0; i < 2 * count; i++)                                                                         \
            x[i] = (number)to_double(form->type, samples[i % count].x[i / count]);                                     \
        bool is_binary = form->builtin->arguments[1];                                                                  \
        double start = seconds_now();                                                                                  \
        for (size_t repeat = 0; repeat < repeats; repeat++)                                                            \
            for (size_t i = 0; i < count; i++)                                                                         \
                x[2 * count + i] = is_binary ? binary(x[i], x[count + i]) : unary(x[i]);                               \
        double seconds = seconds_now() - start;                                                                        \
        free(x);                                                                                                       \
        return seconds;                                                                                                \
    }

TIME_CALLS(float)
TIME_CALLS(double)

double time_in_libm(const struct form *form, const struct sample *samples, size_t count, size_t repeats)
{
    return (form->type == FLOAT ? time_float : time_double)(form, samples, count, repeats);
}

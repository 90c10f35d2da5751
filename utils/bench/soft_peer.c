// compiler-rt's soft double over arrays, for utils/bench/soft_double.py.
#include <stddef.h>

// NOLINTBEGIN(bugprone-reserved-identifier): the names are compiler-rt's
double __adddf3(double a, double b);
double __muldf3(double a, double b);
double __divdf3(double a, double b);
int __ltdf2(double a, double b);
float __truncdfsf2(double a);
// NOLINTEND(bugprone-reserved-identifier)

#define OVER_ARRAYS(name, expression)                                                                                  \
    void name(double *y, const double *a, const double *b, size_t count)                                               \
    {                                                                                                                  \
        (void)b;                                                                                                       \
        for (size_t i = 0; i < count; i++)                                                                             \
            expression;                                                                                                \
    }

OVER_ARRAYS(add, y[i] = __adddf3(a[i], b[i]))
OVER_ARRAYS(multiply, y[i] = __muldf3(a[i], b[i]))
OVER_ARRAYS(divide, y[i] = __divdf3(a[i], b[i]))
OVER_ARRAYS(compare, ((int *)y)[i] = __ltdf2(a[i], b[i]) < 0)
OVER_ARRAYS(narrow, ((float *)y)[i] = __truncdfsf2(a[i]))

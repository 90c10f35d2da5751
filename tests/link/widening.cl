// A builtin library whose functions have nothing to do with their names: each has one shape that widening must handle.
// All values stay small whole numbers, so that every result is exact. test_widening.py says the same in NumPy.
#define EXPORT __attribute__((overloadable, always_inline))
#define APART __attribute__((overloadable, noinline))

APART bool __clc_any_lane(bool condition)
{
    return condition;
}

// Straight-line code, with a comparison, a select, conversions and a constant.
EXPORT float __clc_exp(float x)
{
    int n = (int)x;
    return n > 5 ? (float)(n >> 1) : x * 3.0f;
}

static constant float squares[8] = {0, 1, 4, 9, 16, 25, 36, 49};

// A table load.
EXPORT float __clc_log(float x)
{
    return squares[(int)x & 7] + x;
}

static APART float rare(float x)
{
    return x - 1000.0f;
}

// A uniform branch to a slow path that must stay a call.
EXPORT float __clc_sin(float x)
{
    float r = x + 1.0f;
    bool huge = x > 20.0f;
    if (__clc_any_lane(huge)) {
        float slow = rare(x);
        r = huge ? slow : r;
    }
    return r;
}

// A uniform loop, whose counter is uniform too.
EXPORT float __clc_fmod(float x, float y)
{
    int rounds = 0;
    int last = 0;
    while (__clc_any_lane(x >= y)) {
        rounds++;
        last = x >= y ? rounds : last;
        x = x >= y ? x - y : x;
    }
    return x + 100.0f * (float)last;
}

// A loop that lanes leave at different times.
EXPORT float __clc_cos(float x)
{
    while (x > 4.0f)
        x -= 3.0f;
    return x;
}

// A call of a function that can be widened, with an output pointer and a local array.
static __attribute__((overloadable)) float split(float x, private int *rest)
{
    int digits[2] = {(int)x & 3, (int)x >> 2};
    *rest = digits[(int)x & 1];
    return x + 2.0f;
}

EXPORT float __clc_frexp(float x, private int *rest)
{
    return split(x, rest) * 2.0f;
}

// A call of a function that cannot.
EXPORT float __clc_tan(float x)
{
    return __clc_cos(x + 1.0f) + x;
}

// An instruction of the library's own, which a profile may turn into a call of the next function.
EXPORT float __clc_cbrt(float x)
{
    return sqrt(x * x) + 1.0f;
}

EXPORT float __clc_sqrt(float x)
{
    return x + 7.0f;
}

EXPORT float __clc_relaxed_exp(float x)
{
    return x + 0.5f;
}

// A result that is the same in every lane.
EXPORT float __clc_erf(float x)
{
    return 2.0f;
}

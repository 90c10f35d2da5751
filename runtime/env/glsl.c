#include "env/glsl.h"

#include "base/basics.h"

static const struct glsl_row rows[] = {
    {GLSLstd450RoundEven, OpenCLstd_Rint, GLSL_SAME},
    {GLSLstd450Trunc, OpenCLstd_Trunc, GLSL_SAME},
    {GLSLstd450FAbs, OpenCLstd_Fabs, GLSL_SAME},
    {GLSLstd450Floor, OpenCLstd_Floor, GLSL_SAME},
    {GLSLstd450Ceil, OpenCLstd_Ceil, GLSL_SAME},
    {GLSLstd450Sqrt, OpenCLstd_Sqrt, GLSL_SAME},
    {GLSLstd450InverseSqrt, OpenCLstd_Rsqrt, GLSL_SAME},
    {GLSLstd450NMin, OpenCLstd_Fmin, GLSL_SAME},
    {GLSLstd450NMax, OpenCLstd_Fmax, GLSL_SAME},
    {GLSLstd450NClamp, OpenCLstd_FClamp, GLSL_SAME},
    {GLSLstd450FMix, OpenCLstd_Mix, GLSL_SAME},
    {GLSLstd450Step, OpenCLstd_Step, GLSL_SAME},
    {GLSLstd450SmoothStep, OpenCLstd_Smoothstep, GLSL_SAME},
    {GLSLstd450Fma, OpenCLstd_Fma, GLSL_SAME},
    {GLSLstd450Ldexp, OpenCLstd_Ldexp, GLSL_SAME},
    {GLSLstd450Length, OpenCLstd_Length, GLSL_SAME},
    {GLSLstd450Distance, OpenCLstd_Distance, GLSL_SAME},
    {GLSLstd450Cross, OpenCLstd_Cross, GLSL_SAME},
    {GLSLstd450Normalize, OpenCLstd_Normalize, GLSL_SAME},
    {GLSLstd450FSign, OpenCLstd_Sign, GLSL_SAME},
    {GLSLstd450Radians, OpenCLstd_Radians, GLSL_UP_TO_32},
    {GLSLstd450Degrees, OpenCLstd_Degrees, GLSL_UP_TO_32},
    {GLSLstd450Sin, OpenCLstd_Sin, GLSL_UP_TO_32},
    {GLSLstd450Cos, OpenCLstd_Cos, GLSL_UP_TO_32},
    {GLSLstd450Tan, OpenCLstd_Tan, GLSL_UP_TO_32},
    {GLSLstd450Asin, OpenCLstd_Asin, GLSL_UP_TO_32},
    {GLSLstd450Acos, OpenCLstd_Acos, GLSL_UP_TO_32},
    {GLSLstd450Atan, OpenCLstd_Atan, GLSL_UP_TO_32},
    {GLSLstd450Sinh, OpenCLstd_Sinh, GLSL_UP_TO_32},
    {GLSLstd450Cosh, OpenCLstd_Cosh, GLSL_UP_TO_32},
    {GLSLstd450Tanh, OpenCLstd_Tanh, GLSL_UP_TO_32},
    {GLSLstd450Asinh, OpenCLstd_Asinh, GLSL_UP_TO_32},
    {GLSLstd450Acosh, OpenCLstd_Acosh, GLSL_UP_TO_32},
    {GLSLstd450Atanh, OpenCLstd_Atanh, GLSL_UP_TO_32},
    {GLSLstd450Atan2, OpenCLstd_Atan2, GLSL_UP_TO_32},
    {GLSLstd450Pow, OpenCLstd_Pow, GLSL_UP_TO_32},
    {GLSLstd450Exp, OpenCLstd_Exp, GLSL_UP_TO_32},
    {GLSLstd450Log, OpenCLstd_Log, GLSL_UP_TO_32},
    {GLSLstd450Exp2, OpenCLstd_Exp2, GLSL_UP_TO_32},
    {GLSLstd450Log2, OpenCLstd_Log2, GLSL_UP_TO_32},
    {GLSLstd450Round, OpenCLstd_Rint, GLSL_LOOSER},
    {GLSLstd450FMin, OpenCLstd_Fmin, GLSL_LOOSER},
    {GLSLstd450FMax, OpenCLstd_Fmax, GLSL_LOOSER},
    {GLSLstd450FClamp, OpenCLstd_FClamp, GLSL_LOOSER},
    {GLSLstd450Modf, OpenCLstd_Modf, GLSL_OUTPUT},
    {GLSLstd450ModfStruct, OpenCLstd_Modf, GLSL_OUTPUT},
    {GLSLstd450Frexp, OpenCLstd_Frexp, GLSL_OUTPUT},
    {GLSLstd450FrexpStruct, OpenCLstd_Frexp, GLSL_OUTPUT},
};

// A target's code may build on the device's rough functions, which in a shader are the only ones.
static const uint16_t rough[][2] = {
    {OpenCLstd_Native_sqrt, OpenCLstd_Sqrt}, {OpenCLstd_Native_rsqrt, OpenCLstd_Rsqrt},
    {OpenCLstd_Native_exp, OpenCLstd_Exp},   {OpenCLstd_Native_exp2, OpenCLstd_Exp2},
    {OpenCLstd_Native_log, OpenCLstd_Log},   {OpenCLstd_Native_log2, OpenCLstd_Log2},
    {OpenCLstd_Native_sin, OpenCLstd_Sin},   {OpenCLstd_Native_cos, OpenCLstd_Cos},
    {OpenCLstd_Native_tan, OpenCLstd_Tan},   {OpenCLstd_Native_powr, OpenCLstd_Pow},
    {OpenCLstd_Mad, OpenCLstd_Fma},
};

const struct glsl_row *glsl_row(uint32_t number)
{
    for (const struct glsl_row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->number == number)
            return row;
    return NULL;
}

uint32_t glsl_for_builtin(uint32_t builtin, struct shape type)
{
    for (size_t i = 0; i < COUNT_OF(rough); i++)
        builtin = rough[i][0] == builtin ? rough[i][1] : builtin;
    for (const struct glsl_row *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->builtin == builtin && (row->form == GLSL_SAME || (row->form == GLSL_UP_TO_32 && type.bits < 64)))
            return row->number;
    return GLSLstd450Bad;
}

// The names of types.
#include "emit/source/opencl.h"

const char *value_type_name(const struct printer *p, struct shape s, bool is_signed)
{
    if (s.kind == KIND_OTHER)
        fail(p->c, CLCSPV_UNSUPPORTED, "the library has a type that cannot be written as OpenCL C");
    const char *element = s.kind == KIND_BOOL ? "int" : s.kind == KIND_VOID ? "void" : element_name(s);
    return TEXT(p, "%s%s%.0u", s.kind == KIND_INT && !is_signed ? "u" : "", element, s.lanes > 1 ? s.lanes : 0U);
}

const char *space_name(uint32_t storage)
{
    switch (storage) {
    case SpvStorageClassCrossWorkgroup:
        return "__global";
    case SpvStorageClassWorkgroup:
        return "__local";
    case SpvStorageClassUniformConstant:
        return "__constant";
    case SpvStorageClassGeneric:
        return "__generic";
    default:
        return "__private";
    }
}

const char *type_name(const struct printer *p, struct shape s, bool is_signed)
{
    const char *name = value_type_name(p, s, is_signed);
    return s.is_pointer ? TEXT(p, "%s %s*", space_name(s.storage), name) : name;
}

const char *with_sign(const struct printer *p, struct shape s, bool is_signed, const char *value)
{
    if (s.kind != KIND_INT)
        return value;
    return TEXT(p, s.is_pointer ? "(%s)%s" : "as_%s(%s)", type_name(p, s, is_signed), value);
}

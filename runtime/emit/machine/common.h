// SPIR-V's builtin variables and atomics, under the names that the translator gives them. A machine's file first
// defines local_id, local_size, group_id, group_count, global_size and fence.
#pragma once

// A launch has no offset, and its groups are all of one size.
#define VARIABLE(name, value)                                                                                          \
    EXPORT ulong __spirv_BuiltIn##name(int axis)                                                                       \
    {                                                                                                                  \
        (void)axis;                                                                                                    \
        return value;                                                                                                  \
    }

VARIABLE(LocalInvocationId, local_id(axis))
VARIABLE(WorkgroupSize, local_size(axis))
VARIABLE(EnqueuedWorkgroupSize, local_size(axis))
VARIABLE(WorkgroupId, group_id(axis))
VARIABLE(NumWorkgroups, group_count(axis))
VARIABLE(GlobalSize, global_size(axis))
VARIABLE(GlobalOffset, 0)
VARIABLE(GlobalInvocationId, (ulong)group_id(axis) * local_size(axis) + local_id(axis))

EXPORT ulong __spirv_BuiltInLocalInvocationIndex(void)
{
    return (local_id(2) * local_size(1) + local_id(1)) * local_size(0) + local_id(0);
}

EXPORT ulong __spirv_BuiltInGlobalLinearId(void)
{
    ulong row = __spirv_BuiltInGlobalInvocationId(2) * global_size(1) + __spirv_BuiltInGlobalInvocationId(1);
    return row * global_size(0) + __spirv_BuiltInGlobalInvocationId(0);
}

// Acquire, Release, AcquireRelease and SequentiallyConsistent.
#define ORDERING 0x1e

EXPORT void __spirv_MemoryBarrier(int scope, int semantics)
{
    if (semantics & ORDERING)
        fence(scope);
}

// Between two fences, an operation is at least as strong as any order that can be asked for.
#define FENCED(type, operation)                                                                                        \
    {                                                                                                                  \
        __spirv_MemoryBarrier(scope, semantics);                                                                       \
        type old = operation;                                                                                          \
        __spirv_MemoryBarrier(scope, semantics);                                                                       \
        return old;                                                                                                    \
    }

#define UPDATE(name, builtin, space, type)                                                                             \
    EXPORT type __spirv_Atomic##name(space type *p, int scope, int semantics, type value)                              \
        FENCED(type, builtin(p, value))

#define STEP(name, value, space, type)                                                                                 \
    EXPORT type __spirv_Atomic##name(space type *p, int scope, int semantics)                                          \
        FENCED(type, __sync_fetch_and_add(p, value))

// For SPIR, Clang has no atomic minimum or maximum that is not a library call.
#define EXTREME(name, beats, space, type)                                                                              \
    HELPER type keep_##name(space type *p, type value)                                                                 \
    {                                                                                                                  \
        type seen = *(volatile space type *)p, expected;                                                               \
        do                                                                                                             \
            expected = seen;                                                                                           \
        while (value beats seen && (seen = __sync_val_compare_and_swap(p, expected, value)) != expected);              \
        return seen;                                                                                                   \
    }                                                                                                                  \
    UPDATE(name, keep_##name, space, type)

#define ATOMICS(space, type)                                                                                           \
    UPDATE(IAdd, __sync_fetch_and_add, space, type)                                                                    \
    UPDATE(ISub, __sync_fetch_and_sub, space, type)                                                                    \
    UPDATE(And, __sync_fetch_and_and, space, type)                                                                     \
    UPDATE(Or, __sync_fetch_and_or, space, type)                                                                       \
    UPDATE(Xor, __sync_fetch_and_xor, space, type)                                                                     \
    UPDATE(Exchange, __sync_swap, space, type)                                                                         \
    EXTREME(SMin, <, space, type)                                                                                      \
    EXTREME(SMax, >, space, type)                                                                                      \
    EXTREME(UMin, <, space, unsigned type)                                                                             \
    EXTREME(UMax, >, space, unsigned type)                                                                             \
    STEP(IIncrement, 1, space, type)                                                                                   \
    STEP(IDecrement, -1, space, type)                                                                                  \
    STEP(Load, 0, space, type)                                                                                         \
    EXPORT void __spirv_AtomicStore(space type *p, int scope, int semantics, type value)                               \
    {                                                                                                                  \
        __spirv_AtomicExchange(p, scope, semantics, value);                                                            \
    }                                                                                                                  \
    EXPORT type __spirv_AtomicCompareExchange(space type *p, int scope, int equal, int unequal, type value,            \
                                              type expected)                                                           \
    {                                                                                                                  \
        int semantics = equal | unequal;                                                                               \
        FENCED(type, __sync_val_compare_and_swap(p, expected, value))                                                  \
    }

ATOMICS(global, int)
ATOMICS(local, int)
ATOMICS(generic, int)
ATOMICS(global, long)
ATOMICS(local, long)
ATOMICS(generic, long)

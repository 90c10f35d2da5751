// Work-items and barriers on GCN, under HSA.
#include "intrinsics.h"

BY_AXIS(local_id, "llvm.amdgcn.workitem.id")
BY_AXIS(group_id, "llvm.amdgcn.workgroup.id")

// The start of HSA's kernel dispatch packet.
typedef struct {
    ushort header, setup, group_size[3], reserved;
    uint grid_size[3];
} packet;

// The intrinsic gives a pointer to constant memory, which gets GCN's number along with the kernel's.
constant packet *dispatch(void) __asm("clcspv.amdgcn.dispatch.ptr");
void meet(void) __asm("llvm.amdgcn.s.barrier");

HELPER uint local_size(int axis)
{
    return dispatch()->group_size[axis];
}

HELPER ulong global_size(int axis)
{
    return dispatch()->grid_size[axis];
}

HELPER uint group_count(int axis)
{
    return (dispatch()->grid_size[axis] - 1) / local_size(axis) + 1;
}

// Of the widest scope, since Clang can name no other for SPIR.
HELPER void fence(int scope)
{
    (void)scope;
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

#include "common.h"

EXPORT uint __spirv_BuiltInWorkDim(void)
{
    return dispatch()->setup & 3;
}

EXPORT void __spirv_ControlBarrier(int execution, int scope, int semantics)
{
    (void)execution;
    __spirv_MemoryBarrier(scope, semantics);
    meet();
    __spirv_MemoryBarrier(scope, semantics);
}

// Work-items and barriers in PTX.
#include "intrinsics.h"

BY_AXIS(local_id, "llvm.nvvm.read.ptx.sreg.tid")
BY_AXIS(local_size, "llvm.nvvm.read.ptx.sreg.ntid")
BY_AXIS(group_id, "llvm.nvvm.read.ptx.sreg.ctaid")
BY_AXIS(group_count, "llvm.nvvm.read.ptx.sreg.nctaid")

void meet(void) __asm("llvm.nvvm.barrier0");
void fence_group(void) __asm("llvm.nvvm.membar.cta");
void fence_device(void) __asm("llvm.nvvm.membar.gl");
void fence_system(void) __asm("llvm.nvvm.membar.sys");

HELPER ulong global_size(int axis)
{
    return (ulong)group_count(axis) * local_size(axis);
}

HELPER void fence(int scope)
{
    if (scope == CROSS_DEVICE)
        fence_system();
    else if (scope == DEVICE)
        fence_device();
    else
        fence_group();
}

#include "common.h"

// The barrier itself orders memory within the group.
EXPORT void __spirv_ControlBarrier(int execution, int scope, int semantics)
{
    (void)execution;
    if (scope < WORK_GROUP)
        __spirv_MemoryBarrier(scope, semantics);
    meet();
}

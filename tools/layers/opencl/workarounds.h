// The faults of particular drivers that the layer works around without trying for them. Each names the versions on
// which it was seen and the test that shows it, so that it can be retired.
#ifndef CLCSPV_WORKAROUNDS_H
#define CLCSPV_WORKAROUNDS_H

#include "layers/opencl/driver.h"

enum workaround {
    // PoCL 7.1 leaves rint, floor, ceil, trunc and round of a constant NaN undefined, so ours are used. The device
    // check
    // cannot try that, as PoCL 3.1 would drop the rest of the check's kernel. tests/programs/cases/constant-nan.cl
    AVOID_NATIVE_ROUNDING,
    // PoCL 7.1 takes the counter of a loop with a branch in it to be the same in all work-items, so the counter is
    // hidden from its optimiser. tests/programs/cases/uneven-sines.cl
    HIDE_LOOP_COUNTERS,
    // PoCL 7.1 vectorises a loop with sin and cos in it, but not one with sincos, so the two stay apart.
    // utils/bench/kernels/scattering.cl
    KEEP_SINES_APART,
    // Intel's CPU runtime 2026.2 is slow to compile inlined code and calls a library for OpenCL.std's fma, so long
    // builtins stay calls and fma becomes LLVM's intrinsic.
    // test_intels_runtime_gets_calls_and_intrinsics_that_change_no_bit
    OUTLINE_AND_CALL_INTRINSICS,
    // Clover 22.3's compiler ends the process at any builtin that takes a pointer, such as vload4, so the layer gives
    // it
    // no such source where that can be helped. test_clover_links_parts_through_an_overloaded_function
    AVOID_POINTER_BUILTINS,
};

bool needs_workaround(cl_device_id device, enum workaround workaround);

#endif

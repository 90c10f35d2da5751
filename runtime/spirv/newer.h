// The few numbers of Khronos' registry that change what a link does, and that the oldest supported headers lack.
#ifndef CLCSPV_NEWER_H
#define CLCSPV_NEWER_H

enum {
    OP_TYPE_UNTYPED_POINTER = 4417,   // SPV_KHR_untyped_pointers; its operands are a result and a storage class
    OP_TYPE_VECTOR_ID = 5288,         // SPV_EXT_long_vector; its operands are a result, a type and a constant
    MODE_FP_FAST_MATH_DEFAULT = 6028, // SPV_KHR_float_controls2; its operands are a type and a constant
    CAPABILITY_FLOAT_CONTROLS_2 = 6029,
};

#endif

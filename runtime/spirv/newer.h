// The few numbers of Khronos' registry that change what a link does, and that the oldest supported headers lack.
#ifndef CLCSPV_NEWER_H
#define CLCSPV_NEWER_H

enum {
    OP_TYPE_UNTYPED_POINTER = 4417, // SPV_KHR_untyped_pointers; its operands are a result and a storage class
    OP_UNTYPED_VARIABLE = 4418,     // after its result: a storage class, and perhaps a data type and an initialiser
    OP_UNTYPED_ACCESS_CHAIN = 4419, // these four have a base type before their typed forms' operands
    OP_UNTYPED_IN_BOUNDS_ACCESS_CHAIN = 4420,
    OP_UNTYPED_PTR_ACCESS_CHAIN = 4423,
    OP_UNTYPED_IN_BOUNDS_PTR_ACCESS_CHAIN = 4424,
    OP_UNTYPED_ARRAY_LENGTH = 4425,         // after its result: a structure type, a pointer and a member
    OP_CONSTANT_COMPOSITE_REPLICATE = 4461, // SPV_EXT_replicated_composites; one operand stands for every part
    OP_SPEC_CONSTANT_COMPOSITE_REPLICATE = 4462,
    OP_COMPOSITE_CONSTRUCT_REPLICATE = 4463,
    OP_TYPE_VECTOR_ID = 5288,         // SPV_EXT_long_vector; its operands are a result, a type and a constant
    MODE_FP_FAST_MATH_DEFAULT = 6028, // SPV_KHR_float_controls2; its operands are a type and a constant
    CAPABILITY_FLOAT_CONTROLS_2 = 6029,
};

#endif

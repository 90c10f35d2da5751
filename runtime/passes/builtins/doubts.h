// Arithmetic by the instructions of a device that flushes, with as few tests as prove that no flushing has changed the
// result. "Right" means IEEE 754's value, with gradual underflow. Comments write P for the precision and emin for the
// exponent of the least normal number.
#ifndef CLCSPV_DOUBTS_H
#define CLCSPV_DOUBTS_H

#include "passes/builtins/linker.h"

enum { NO_DOUBT = -100000, ANY_DOUBT = 100000 };

// What is known of every lane of a value, if the tests so far have passed.
struct doubtful {
    uint32_t id;
    // The lane is right and not subnormal, or else both the lane and the right value are at most 2^doubt in size.
    int doubt;
    // A value without doubt is at least 2^least in size, or else `least` is NO_DOUBT. A literal is below 2^most.
    int least, most;
    bool is_zeroed;  // the device takes a lane that is wrong or subnormal for zero, or the lane is a NaN
    bool is_operand; // it comes from outside the expression, so its bits are right
    bool is_literal;
    bool only_grows; // each lane of the literal is zero or at least 1 in size
};

struct tester {
    struct linker *l;
    struct code *f;
    uint32_t passed[MAX_LANES + 1]; // by the number of lanes: whether each has passed its tests so far, or zero
};

// `id` holds the value of the user's `source`.
struct doubtful doubtful_operand(struct linker *l, uint32_t id, uint32_t source, bool may_be_subnormal);
// Each of these adds the instruction, and the tests that its operands need. Those change what is known of an operand.
struct doubtful tested_sum(struct tester *t, uint32_t opcode, struct doubtful *a, struct doubtful *b);
// For a square, `a` and `b` are one pointer.
struct doubtful tested_product(struct tester *t, struct doubtful *a, struct doubtful *b);
struct doubtful tested_dot(struct tester *t, struct doubtful *a, struct doubtful *b);
struct doubtful tested_fma(struct tester *t, struct doubtful *a, struct doubtful *b, struct doubtful *c);
uint32_t tested_comparison(struct tester *t, uint32_t opcode, uint32_t type, struct doubtful *a, struct doubtful *b);
// Adds the test that `x` needs, if any.
void remove_doubt(struct tester *t, struct doubtful *x);
// One bool that says whether all tests have passed, or zero if there were none.
uint32_t emit_verdict(struct tester *t);

#endif

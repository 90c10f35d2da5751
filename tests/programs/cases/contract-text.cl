// on: pocl intel rusticl
// road: source
// expect: int 1 15
#define ON 1
#define OFF 0
#define USE_FP_CONTRACT ON
kernel void k(global int *out) { out[0] = USE_FP_CONTRACT; out[1] = sizeof "FP_CONTRACT ON"; }

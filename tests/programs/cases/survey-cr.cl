// on: pocl intel
// in: float 0x1.3c0ca2p+0
// road: source
// expect: uint 0xc280798a
#if 0don't#endifkernel void k(global float *out, global float *in) { out[0] = tan(in[0] * 42.f); }
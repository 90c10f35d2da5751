// on: pocl intel
// size: 16 16
// in: float 0 4 0 2
// expect: float 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0
kernel void k(global float *o, global const float *a)
{
    // With this many calls the builtins are not inlined on Intel's runtime. Each work-item counts its wrong lanes.
    float3 axis = vload3(0, a) * (get_local_id(0) + 1);
    float3 base = (float3)(1, 2, 3) + get_local_id(0);
    int3 wrong = 0;
#define TRY(k) wrong -= (normalize(axis * k) != (float3)(0, 1, 0)) + (pow(base + k, a[3]) != (base + k) * (base + k));
    TRY(1) TRY(2) TRY(3) TRY(4) TRY(5) TRY(6) TRY(7) TRY(8) TRY(9) TRY(10) TRY(11) TRY(12);
    o[get_local_id(0)] = wrong.x + wrong.y + wrong.z;
}

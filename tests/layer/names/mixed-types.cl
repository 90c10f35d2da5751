// in: float 1e10 1
// expect: float 1 1 1 1 1
kernel void k(global float *o, global float *a)
{
    o[0] = mix((float4)a[0], (float4)a[1], a[1]).w;
    o[1] = mix(a[0], 1, 1);
    o[2] = mix((float4)a[0], (float4)a[1], 1).z;
    o[3] = mix(((float4)a[0]).xyz, ((float4)a[1]).xyz, a[1]).z;
    o[4] = mix(((float4)a[0]).xyzwxyzw, ((float4)a[1]).xyzwxyzw, ((float4)a[1]).xyzwxyzw).s7;
}

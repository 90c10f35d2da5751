// on: intel
// size: 16 16
// expect: float -127 -127 -127 -127 -127 -127 -127 -127 -127 -127 -127 -127 -127 -127 -127 -127
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void k(global float *o)
{
    o[get_global_id(0)] = convert_float((half)convert_char_sat_rte((half)-127));
}

// Contrast and saturation of 8-bit pixels, through float.
// run: uchar 131072
kernel void pixels(global uchar4 *out, global const uchar4 *in)
{
    float4 colour = convert_float4(in[get_global_id(0)]) / 255.0f;
    float grey = dot(colour, (float4)(0.299f, 0.587f, 0.114f, 0.0f));
    colour = (grey + 1.3f * (colour - grey) - 0.5f) * 1.2f + 0.5f;
    out[get_global_id(0)] = convert_uchar4_sat_rte(colour * 255.0f);
}

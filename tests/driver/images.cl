// Image queries in a kernel, in functions that it calls, and in a kernel that another one calls.
int width_of(image2d_t image)
{
    return get_image_width(image);
}

int area_of(int factor, image2d_t image)
{
    return factor * width_of(image) * get_image_height(image);
}

kernel void inner(global int *out, image2d_t a)
{
    out[0] = get_image_channel_order(a);
}

kernel void mixed(char small, image2d_t a, sampler_t s, image3d_t volume, int choice, image2d_t b,
                  image2d_array_t layers, image1d_t line, image1d_array_t lines, global int *out)
{
    inner(out, b);
    out[1] = area_of(small, a);
    out[2] = area_of(choice, b);
    out[3] = get_image_channel_data_type(a);
    out[4] = get_image_channel_data_type(volume);
    vstore4(get_image_dim(volume), 0, out + 5);
    out[9] = get_image_depth(volume);
    vstore2(get_image_dim(layers), 0, out + 10);
    out[12] = (int)get_image_array_size(layers);
    out[13] = get_image_width(line);
    out[14] = get_image_width(lines);
    out[15] = (int)get_image_array_size(lines);
    out[16] = read_imagei(a, s, get_image_dim(a) - 1).y;
}

kernel void untouched(image2d_t a, sampler_t s, global int *out)
{
    out[0] = read_imagei(a, s, (int2)(1, 0)).x;
}

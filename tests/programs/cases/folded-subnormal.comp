// on: lavapipe22 lavapipe26 swiftshader
// in: float -0
// expect: float 0 0 0 0 0 0
#version 450
layout(local_size_x = 1) in;
layout(binding = 0) readonly buffer In { float a[]; };
layout(binding = 1) buffer Out { float o[]; };
void main()
{
    // A driver folds these, with other rules than it has at run time.
    float small = 1e-20, tiny = 1e-40, zero = -0.0;
    o[0] = small * small;
    o[1] = ceil(tiny);
    o[2] = tiny * 1e10;
    o[3] = float(tiny > 0.0);
    o[4] = abs(zero);
    o[5] = abs(sqrt(a[0]));
}

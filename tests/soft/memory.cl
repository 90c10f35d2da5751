// Doubles in every kind of place. The first kernel uses no work-item function and no long, so it needs no Int64.

typedef struct {
    char tag;
    double x;
    short n;
    double2 pair;
    float f;
    double3 triple;
    int i;
    double4 quads[2];
    uchar u;
    double8 eight;
} record;

constant double table[4] = {0.1, -2.5e-310, 3, 1e300};
constant double3 axes[2] = {(double3)(1, 2, 0), (double3)(0, 0.5, 4)};

static double2 turn(double2 v, double *angle)
{
    *angle = -*angle;
    return v.yx * *angle;
}

kernel void alone(global record *r, global double16 *wide, double x, double4 quad, record given, int k)
{
    double angle = x, own[3] = {x, quad.w, given.triple.z};
    r[1] = given;
    r->x = own[k] + table[k] + given.x;
    r->pair = turn(r->pair, &angle) + angle;
    r->triple = cross(r->triple, axes[k]) / r->triple.zzx;
    r->quads[k] = quad.x > r->quads[0].y ? quad.wzyx : (double4)(r->pair, r->f, r->n);
    r->quads[0][k] = dot(quad, r->eight.hi);
    r->eight.even = sqrt(r->eight.odd * quad);
    r->f = as_float2(r->x).y + (float)r->eight[k + 2];
    r->i = as_int4(r->pair).z + (int)(x * 1e3);
    r->tag = r->x > 0;
    wide[0] = wide[1] * (double16)(r->eight, 1, 2, 3, 4, quad) + (double16)(-0.25);
    wide[1].s9 = exp(x) + ldexp(x, k) + fmod(x, 0.3);
    wide[2] = wide[0].sfedcba9876543210;
}

#ifdef WITH_GROUPS
kernel void together(global double *p)
{
    local double shared[64], copied[8];
    size_t i = get_global_id(0);
    event_t copy = async_work_group_copy(copied, p + 64, 8, 0);
    shared[i] = p[i];
    wait_group_events(1, &copy);
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    double3 three = vload3(i % 20, shared);
    double4 mixed = shuffle2((double4)(three, copied[i % 8]), vload4(i % 16, shared), (ulong4)(i, 3, i / 8, 6));
    vstore4(select(mixed, -mixed, as_long4(mixed) << 60), i, p + 128);
    p[i] = work_group_scan_inclusive_add(three.x) + work_group_reduce_max(three.y) + work_group_broadcast(three.z, 5);
    double whole, cosine;
    p[i + 64] = modf(three.x, &whole) + sincos(whole, &cosine) * cosine + convert_double(as_long(three.y) >> 3);
}
#endif

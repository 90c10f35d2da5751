"""OpenCL C that is shaped like an application's, for timing builds: helpers, loops, local memory and many builtins."""

FUNCTIONS = ("exp", "log", "sin", "cos", "tanh", "sqrt", "erf", "atan", "log1p", "cbrt", "exp2", "rsqrt")
TYPES = ("float", "float4", "double", "float8")
HEAD = "typedef struct { float4 pos, vel; float mass; int id; } body;\n"
KERNEL = """
static {T} step{i}({T} x, {T} y, int n) {{
    for (int j = 0; j < n; j++) x = clamp({f[0]}(x) * ({T})({i}.5f) + pow(y, x), -y, y) - {f[1]}(fabs(y));
    return x;
}}
kernel void k{i}(global {T} *out, global const {T} *in, global body *b, local float *tmp, int n, float dt) {{
    size_t g = get_global_id(0), l = get_local_id(0); body me = b[g]; float4 acc = 0;
    for (int j = 0; j < n; j++) {{
        float4 r = b[j].pos - me.pos; float d = rsqrt(dot(r, r) + {i}e-6f); acc += normalize(r) * b[j].mass * d * d;
    }}
    tmp[l] = length(acc); barrier(CLK_LOCAL_MEM_FENCE);
    for (size_t s = get_local_size(0) / 2; s; s >>= 1) {{
        if (l < s) tmp[l] = fmax(tmp[l], tmp[l + s]);
        barrier(CLK_LOCAL_MEM_FENCE);
    }}
    me.vel = mad(acc, dt, me.vel); me.id = convert_int_sat_rte(tmp[0]) + mul_hi(me.id, {i}); b[g] = me;
    out[g] = step{i}({f[2]}(in[g]), {f[3]}(in[min(g + 1, (size_t)n)]), n);
}}
"""


def application(count: int) -> str:
    def kernel(i: int) -> str:
        return KERNEL.format(i=i, T=TYPES[i % len(TYPES)], f=[FUNCTIONS[(i + k) % len(FUNCTIONS)] for k in range(4)])

    return HEAD + "".join(map(kernel, range(count)))

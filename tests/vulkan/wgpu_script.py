"""An ordinary program of wgpu-py: it prints the largest error of some WGSL functions, in ULP, and a digest."""

import hashlib

import numpy as np
from wgpu.utils.compute import compute_with_buffers

COUNT = 4096
CALLS = {
    "exp(x)": np.exp,
    "tanh(x * 16.0)": lambda x: np.tanh(x * 16),
    "sin(x * 1024.0)": lambda x: np.sin(x * 1024),
    "log(x / 64.0)": lambda x: np.log(x / 64),
    "pow(x, 13.5)": lambda x: x**13.5,
    "asinh(x)": np.arcsinh,
    "frexp(x).fract": lambda x: np.frexp(x)[0],
}
STORES = "".join(f"ys[{k * COUNT}u + id.x] = {call};" for k, call in enumerate(CALLS))
SHADER = f"""@group(0) @binding(0) var<storage, read> xs: array<f32>;
@group(0) @binding(1) var<storage, read_write> ys: array<f32>;
@compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3<u32>) {{ let x = xs[id.x]; {STORES} }}"""

xs = np.linspace(0.01, 80, COUNT, dtype=np.float32)
ys = np.frombuffer(compute_with_buffers({0: xs}, {1: (COUNT * len(CALLS), "f")}, SHADER, n=COUNT)[1], np.float32)
exact = np.concatenate([function(xs.astype(float)) for function in CALLS.values()])
print(np.nan_to_num(abs(ys - exact) / np.spacing(abs(exact).astype(np.float32)), nan=np.inf).max())
print(hashlib.sha256(ys.tobytes()).hexdigest()[:16])

"""Writes a small Llama with seeded random weights, as a GGUF file of version 3."""

import struct

import numpy as np

WIDTH, HIDDEN, LAYERS, HEADS = 256, 512, 2, 4
TOKENS = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
ALIGNMENT = 32
# GGUF's numbers for the types of a value, and ggml's for those of a token and a tensor.
INT32, UINT32, FLOAT32, STRING, ARRAY = 5, 4, 6, 8, 9
UNKNOWN, CONTROL, BYTE = 2, 3, 6
F32, F16, Q8_0 = 0, 1, 8

METADATA = {
    "general.architecture": (STRING, "llama"),
    "llama.context_length": (UINT32, 512),
    "llama.embedding_length": (UINT32, WIDTH),
    "llama.feed_forward_length": (UINT32, HIDDEN),
    "llama.block_count": (UINT32, LAYERS),
    "llama.attention.head_count": (UINT32, HEADS),
    "llama.attention.layer_norm_rms_epsilon": (FLOAT32, 1e-5),
    "tokenizer.ggml.model": (STRING, "llama"),
    "tokenizer.ggml.tokens": (ARRAY, (STRING, TOKENS)),
    "tokenizer.ggml.token_type": (ARRAY, (INT32, [UNKNOWN, CONTROL, CONTROL, *[BYTE] * 256])),
}


def encoded(kind, value):
    if kind == STRING:
        return struct.pack("<Q", len(value.encode())) + value.encode()
    if kind == ARRAY:
        element, items = value
        return struct.pack("<IQ", element, len(items)) + b"".join(encoded(element, item) for item in items)
    return struct.pack({INT32: "<i", UINT32: "<I", FLOAT32: "<f"}[kind], value)


def tensors():
    """The name, the type and the shape, with the length of a row last."""
    yield "token_embd", F16, (len(TOKENS), WIDTH)
    yield "output_norm", F32, (WIDTH,)
    yield "output", F16, (len(TOKENS), WIDTH)
    for layer in range(LAYERS):
        yield from ((f"blk.{layer}.{name}_norm", F32, (WIDTH,)) for name in ("attn", "ffn"))
        yield from ((f"blk.{layer}.attn_{name}", F16, (WIDTH, WIDTH)) for name in ("q", "k", "v", "output"))
        yield from ((f"blk.{layer}.ffn_{name}", Q8_0, (HIDDEN, WIDTH)) for name in ("gate", "up"))
        yield f"blk.{layer}.ffn_down", Q8_0, (WIDTH, HIDDEN)


def weights(random, kind, shape):
    """A norm's gains are near 1, and a matrix about keeps the size of a vector."""
    if kind == F32:
        return random.uniform(0.8, 1.2, shape).astype("<f4").tobytes()
    if kind == F16:
        return random.normal(0, shape[-1] ** -0.5, shape).astype("<f2").tobytes()
    blocks = np.zeros(np.prod(shape) // 32, [("scale", "<f2"), ("values", "i1", 32)])
    blocks["scale"] = random.uniform(0.5, 1.5, blocks.shape) * shape[-1] ** -0.5 / 64
    blocks["values"] = random.integers(-127, 128, blocks["values"].shape)
    return blocks.tobytes()


def padded(data):
    return data + bytes(-len(data) % ALIGNMENT)


def write_model(path):
    random, listed, data = np.random.default_rng(1), list(tensors()), b""
    head = b"GGUF" + struct.pack("<IQQ", 3, len(listed), len(METADATA))
    for key, (kind, value) in METADATA.items():
        head += encoded(STRING, key) + encoded(UINT32, kind) + encoded(kind, value)
    for name, kind, shape in listed:
        head += encoded(STRING, f"{name}.weight")
        head += struct.pack(f"<I{len(shape)}QIQ", len(shape), *reversed(shape), kind, len(data))
        data += padded(weights(random, kind, shape))
    path.write_bytes(padded(head) + data)

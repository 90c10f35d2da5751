"""clcspv info."""

import pytest
from driving import HEAD, info, unlinked
from linking import CLCSPV, assemble, compile_and_link, link, run

SOURCE = """
typedef struct { char c; double d; float3 v; short s[3]; } padded;
typedef struct __attribute__((packed)) { char c; int i; } tight;
typedef union { char c[5]; int i; } either;
constant sampler_t fixed = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_LINEAR;

__attribute__((reqd_work_group_size(8, 4, 2))) __attribute__((vec_type_hint(float4)))
kernel void values(uchar a, long b, float3 c, short16 d, padded e, tight f, either g, global ulong *sizes) {
    sizes[0] = sizeof a;
}
__attribute__((work_group_size_hint(64, 1, 1)))
kernel void pointers(const global uint *restrict g, constant float4 *c, volatile local int *l) {}
kernel void images(read_only image1d_t a, write_only image2d_array_t b, read_write image3d_t c, image1d_buffer_t d,
                   image2d_depth_t e, sampler_t s, write_only pipe int p, global float4 *out) {
    *out = read_imagef(a, fixed, 0.5f);
}
"""
# Clang 22's back end refuses pipes in SPIR-V 1.0.
OPTIONS = ("-cl-std=CL2.0", "--spirv-version", "1.1")


def columns(kernel, *keys):
    return [tuple(argument.get(key) for key in keys) for argument in kernel["arguments"]]


@pytest.fixture(scope="module", params=[32, 64])
def described(request):
    return info(compile_and_link(SOURCE, *OPTIONS, f"-m{request.param}"))


def test_values_have_the_sizes_of_opencl_c(described):
    kernel, pointer = described["kernels"][0], described["pointer_bits"] // 8
    assert columns(kernel, "name", "type", "kind", "size", "alignment") == [
        ("a", "uchar", "value", 1, 1),
        ("b", "long", "value", 8, 8),
        ("c", "float3", "value", 16, 16),
        ("d", "short16", "value", 32, 32),
        ("e", "padded", "value", 48, 16),
        ("f", "tight", "value", 5, 1),
        ("g", "either", "value", 8, 4),
        ("sizes", "ulong*", "pointer", pointer, pointer),
    ]
    assert (kernel["required_work_group_size"], kernel["vector_type_hint"]) == ([8, 4, 2], "float4")


def test_pointers(described):
    kernel = described["kernels"][1]
    assert columns(kernel, "address_space", "pointee_alignment", "const", "restrict", "volatile") == [
        ("global", 4, True, True, False),
        ("constant", 16, True, False, False),
        ("local", 4, False, False, True),
    ]
    assert kernel["work_group_size_hint"] == [64, 1, 1] and "required_work_group_size" not in kernel


def test_images_samplers_and_pipes(described):
    assert columns(described["kernels"][2], "kind", "dimension", "array", "depth", "access")[:-1] == [
        ("image", "1d", False, False, "read_only"),
        ("image", "2d", True, False, "write_only"),
        ("image", "3d", False, False, "read_write"),
        ("image", "buffer", False, False, "read_only"),
        ("image", "2d", False, True, "read_only"),
        ("sampler", None, None, None, None),
        ("pipe", None, None, None, "write_only"),
    ]
    (sampler,) = described["samplers"]
    assert (sampler["normalized"], sampler["addressing"], sampler["filter"]) == (True, "repeat", "linear")


def test_builtins_before_and_after_a_link(tmp_path):
    source = "kernel void k(global float4 *p) { size_t i = get_global_id(0); p[i] = exp(p[i]) + log1p(p[i].x); }"
    module = unlinked(tmp_path, source, "exp log1p")
    before, after = info(module), info(link(module))
    assert (before["builtins"], before["linked_builtins"]) == (["exp", "log1p"], [])
    assert (after["builtins"], after["linked_builtins"]) == ([], ["exp", "log1p"])
    assert after["builtin_variables"] == ["GlobalInvocationId"] and "Kernel" in after["capabilities"]


SPECIALISED = (
    HEAD.format(capabilities="OpCapability Int64\nOpCapability SubgroupDispatch")
    + r"""
OpEntryPoint Kernel %k "a\"é"
OpExecutionModeId %k LocalSizeId %width %one %one
OpExecutionMode %k SubgroupSize 16
OpName %width "width"
OpDecorate %width SpecId 7
OpDecorate %flag SpecId 0
OpDecorate %big SpecId 2
%void = OpTypeVoid
%bool = OpTypeBool
%int = OpTypeInt 32 0
%long = OpTypeInt 64 0
%signature = OpTypeFunction %void %int
%one = OpConstant %int 1
%width = OpSpecConstant %int 32
%flag = OpSpecConstantTrue %bool
%big = OpSpecConstant %long 0x100000002
%k = OpFunction %void None %signature
%x = OpFunctionParameter %int
%start = OpLabel
OpReturn
OpFunctionEnd
"""
)


def test_specialisation_constants():
    described = info(assemble(SPECIALISED, "1.2"))
    assert described["spec_constants"] == [
        {"id": 7, "name": "width", "type": "int", "size": 4, "default_bits": "0x20"},
        {"id": 0, "name": "", "type": "bool", "size": 1, "default_bits": "0x1"},
        {"id": 2, "name": "", "type": "long", "size": 8, "default_bits": "0x100000002"},
    ]
    (kernel,) = described["kernels"]
    assert (kernel["name"], kernel["required_work_group_size"], kernel["required_sub_group_size"]) == (
        'a"é',
        [32, 1, 1],
        16,
    )
    assert columns(kernel, "name", "type") == [("", "int")]


def test_json_stays_valid_for_a_name_that_is_not_utf8():
    module = assemble(SPECIALISED, "1.2").replace("é".encode(), b"\xff\n")
    assert info(module)["kernels"][0]["name"] == 'a"\ufffd\n'


def test_the_table_says_the_same():
    table = run(CLCSPV, "info", "-", data=compile_and_link(SOURCE, *OPTIONS)).stdout.decode()
    rows = [" ".join(line.split()) for line in table.splitlines()]
    for row in (
        "required work-group size 8 x 4 x 2",
        "4 e padded value 48 16 private",
        "1 b image2d_array_t image 8 8 global 2d array write_only",
    ):
        assert row in rows


def test_bad_input_and_usage():
    done = run(CLCSPV, "info", "-", data=assemble(SPECIALISED, "1.2")[:-4], status=1)
    assert b"truncated" in done.stderr and not done.stdout
    run(CLCSPV, "info", status=2)
    run(CLCSPV, "info", "--yaml", "-", status=2)

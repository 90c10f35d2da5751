"""Image queries as implicit kernel arguments."""

import json
import sys
from pathlib import Path

import pytest
from driving import HEAD, info, write
from linking import CLCSPV, TRANSLATOR, assemble, compile_and_link, disassemble, front_end_module, run, validate

from tests.conftest import need_runtime, need_translator, run_on

HERE = Path(__file__).parent
SOURCE = (HERE / "images.cl").read_text()
CL_R, CL_UNORM_INT8, CL_SIGNED_INT32 = 0x10B0, 0x10D2, 0x10D9
EXPECTED = [CL_R, 3 * 5 * 3, 2 * 9 * 7, CL_SIGNED_INT32, CL_UNORM_INT8, 4, 6, 2, 0, 2, 8, 2, 11, 13, 10, 12, 4 * 14 + 1]


def rewrite(module, status=0):
    done = run(CLCSPV, "link", "--image-arguments", "-", "-o", "-", data=module, status=status)
    assert status or "OpImageQuery" not in disassemble(validate(done.stdout))
    return done.stderr.decode() if status else done.stdout


def run_kernel(runtime, folder, module, name, choice=2):
    files = write(folder, "images.spv", module), write(folder, "images.json", json.dumps(info(module)))
    return json.loads(run_on(runtime, sys.executable, HERE / "run_images.py", *files, name, choice).stdout)


def implicit(module):
    kernels = info(module)["kernels"]
    return {k["name"]: [(a["implicit"], a["image"]) for a in k["arguments"] if "implicit" in a] for k in kernels}


def test_each_kernel_gets_just_the_arguments_that_it_uses():
    need_translator("leaves get_image_channel_order as a call")
    module = rewrite(compile_and_link(SOURCE))
    assert implicit(module) == {
        "inner": [("order", 1)],
        "mixed": [
            ("size", 1),
            ("format", 1),
            ("size", 3),
            ("format", 3),
            ("size", 5),
            ("order", 5),
            ("size", 6),
            ("size", 7),
            ("size", 8),
        ],
        "untouched": [],
    }
    assert rewrite(module) == module


def test_without_the_option_queries_stay():
    module = compile_and_link(SOURCE)
    assert "OpImageQuerySizeLod" in disassemble(module) and not any(implicit(module).values())


@pytest.mark.parametrize("form", ["in registers", "in variables"])
def test_real_images(cpu_runtime, tmp_path, form):
    if form == "in registers":
        need_translator("does not end get_image_dim of a volume with 0")
        module = compile_and_link(SOURCE, "--image-arguments")
    else:
        module = rewrite(front_end_module(TRANSLATOR, SOURCE, "-O0", "-cl-kernel-arg-info"))
    assert "OpImageQuery" not in disassemble(module)
    assert run_kernel(cpu_runtime, tmp_path, module, "mixed")[: len(EXPECTED)] == EXPECTED


def choosing(body):
    text = (
        HEAD.format(capabilities="OpCapability ImageBasic\nOpCapability ImageMipmap")
        + f"""
    OpEntryPoint Kernel %k "k"
    OpName %a "a"
    OpName %b "b"
    OpName %choice "choice"
    OpName %out "out"
    %void = OpTypeVoid
    %bool = OpTypeBool
    %int = OpTypeInt 32 0
    %int2 = OpTypeVector %int 2
    %zero = OpConstant %int 0
    %image = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
    %pointer = OpTypePointer CrossWorkgroup %int2
    %signature = OpTypeFunction %void %image %image %int %pointer
    %identity = OpTypeFunction %image %image
    %same = OpFunction %image None %identity
    %given = OpFunctionParameter %image
    %only = OpLabel
    OpReturnValue %given
    OpFunctionEnd
    %k = OpFunction %void None %signature
    %a = OpFunctionParameter %image
    %b = OpFunctionParameter %image
    %choice = OpFunctionParameter %int
    %out = OpFunctionParameter %pointer
    %start = OpLabel
    %first = OpIEqual %bool %choice %zero
    {body}
    %size = OpImageQuerySizeLod %int2 %chosen %choice
    OpStore %out %size
    OpReturn
    OpFunctionEnd
    """
    )
    return assemble(text)


PHI = """OpBranchConditional %first %join %other
%other = OpLabel
%copy = OpCopyObject %image %b
OpBranch %join
%join = OpLabel
%chosen = OpPhi %image %a %start %copy %other"""


@pytest.mark.parametrize(
    "body, choice, size",
    [(PHI, 0, [5, 3]), (PHI, 1, [4, 3]), ("%chosen = OpSelect %image %first %a %b", 3, [1, 1])],
    ids=["phi-0", "phi-1", "select"],
)
def test_an_image_chosen_at_run_time_and_a_mipmap_level(tmp_path, body, choice, size):
    module = run(CLCSPV, "link", "--image-arguments", "-", "-o", "-", data=choosing(body)).stdout
    assert implicit(module) == {"k": [("size", 0), ("size", 1)]} and "OpImageQuery" not in disassemble(module)
    assert run_kernel(need_runtime("pocl"), tmp_path, module, "k", choice)[:2] == size


def test_an_image_that_cannot_be_followed_is_an_error():
    said = rewrite(choosing("%chosen = OpFunctionCall %image %same %a"), status=1)
    assert "in kernel k the image comes from OpFunctionCall" in said


def test_a_library_cannot_take_the_option():
    run(CLCSPV, "link", "--image-arguments", "--create-library", "-", "-o", "-", status=2)

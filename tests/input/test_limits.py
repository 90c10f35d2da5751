"""Past a limit the refusal is clear, and no module costs much more than its size. All runs here are capped."""

import re
import resource
import struct
import subprocess

import pytest
from linking import CLCSPV, assemble, disassemble, profile, validate

from tests.link.modules import calling, kernel

MIB = 1 << 20
MAX_MODULE, MAX_PROFILE, MAX_NESTING = 128 * MIB, 64 << 10, 1024
COMMANDS = [("link", "-o", "-"), ("compile", "-o", "-"), ("info",)]
NEGATE = "%y = OpFNegate %float %x"
HEAD = "OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage\nOpMemoryModel Physical64 OpenCL\n"


def capped(*words, status, memory=256 * MIB, **streams):
    """The cap on processor time is there to end a hang: each run needs a small part of it."""

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    done = subprocess.run([CLCSPV, *words], capture_output=True, preexec_fn=cap, **streams)
    assert done.returncode == status, done.stderr[-1000:]
    return done


def with_bound(module, bound):
    return module[:12] + struct.pack("<I", bound) + module[16:]


@pytest.mark.parametrize("command", COMMANDS)
def test_too_large_a_file_and_an_endless_stream(command, tmp_path):
    path = tmp_path / "large.spv"
    path.write_bytes(calling("exp"))
    subprocess.run(["truncate", f"--size={MAX_MODULE + 4}", path], check=True)
    assert b"large.spv is larger than the limit of 128 MiB" in capped(*command, path, status=1, memory=16 * MIB).stderr
    with open("/dev/zero") as endless:
        assert b"standard input is larger than the limit" in capped(*command, "-", stdin=endless, status=1).stderr


def test_the_size_of_a_profile(tmp_path):
    path = profile(tmp_path, "")
    path.write_text(path.read_text().ljust(MAX_PROFILE, "#"))
    capped("link", "--target", path, "-", "-o", "-", input=calling("exp"), status=0)
    path.write_text(path.read_text() + "#")
    for target in path, "/dev/zero":
        done = capped("link", "--target", target, "-", "-o", "-", input=calling("exp"), status=1)
        assert b"limit of 64 KiB" in done.stderr


def test_a_huge_id_bound_costs_little(tmp_path):
    module = with_bound(calling("exp"), 0xFFFFFFFF)
    for command in COMMANDS:
        done = capped(*command, "-", input=module, status=0, memory=16 * MIB)
    assert b"kernel k" in done.stdout
    (tmp_path / "j.spv").write_bytes(module.replace(b"k\0\0\0", b"j\0\0\0"))
    validate(capped("link", "-", tmp_path / "j.spv", "-o", "-", input=module, status=0).stdout)


def test_ids_that_leave_no_room_are_refused():
    last = struct.pack("<II", 2 << 16 | 20, 0xFFFFFFFE)  # OpTypeBool
    module = calling("exp", declarations="%bool = OpTypeBool")
    module = with_bound(re.sub(rb"\x14\0\x02\0....", last, module, count=1, flags=re.S), 0xFFFFFFFF)
    done = capped("link", "-", "-o", "-", input=module, status=1, memory=16 * MIB)
    assert b"no room for new ids; run spirv-opt --compact-ids" in done.stderr


@pytest.mark.parametrize("wrapper", ["OpTypeStruct %t{}", "OpTypePointer Function %t{}"])
def test_the_nesting_of_types(wrapper):
    def nested(depth):
        types = "\n".join(f"%t{i + 1} = {wrapper.format(i)}" for i in range(1, depth))
        return kernel(NEGATE, declarations=f"%t1 = OpTypeEvent\n{types}")

    for command in COMMANDS:
        capped(*command, "-", input=nested(MAX_NESTING), status=0)
        done = capped(*command, "-", input=nested(MAX_NESTING + 1), status=1)
        assert b"types nest deeper than the limit of 1024" in done.stderr


def function(name, body="", parameters=()):
    declared = "".join(f"%{name}_{i} = OpFunctionParameter {t}\n" for i, t in enumerate(parameters))
    return f"%{name} = OpFunction %void None %type\n{declared}%{name}_ = OpLabel\n{body}\nOpReturn\nOpFunctionEnd\n"


def test_calls_nest_to_any_depth():
    depth = 50000
    text = HEAD.replace("OpMemory", '%std = OpExtInstImport "OpenCL.std"\nOpMemory') + 'OpEntryPoint Kernel %f0 "k"\n'
    text += "%void = OpTypeVoid\n%type = OpTypeFunction %void\n%float = OpTypeFloat 32\n%x = OpConstant %float 1\n"
    text += "".join(function(f"f{i}", f"%r{i} = OpFunctionCall %void %f{i + 1}") for i in range(depth))
    text += function(f"f{depth}", "%y = OpExtInst %float %std exp %x")
    linked = capped("link", "-", "-o", "-", input=assemble(text), status=0).stdout
    assert "ContractionOff" in disassemble(linked, "--raw-id")


def test_a_small_module_cannot_ask_for_endless_memory():
    """Each of many entry points would get its own description of the same many parameters."""
    text = HEAD + "".join(f'OpEntryPoint Kernel %f "k{i}"\n' for i in range(2000))
    text += f"%void = OpTypeVoid\n%int = OpTypeInt 32 0\n%type = OpTypeFunction %void{' %int' * 5000}\n"
    module = assemble(text + function("f", parameters=["%int"] * 5000))
    assert b"far more memory or work than its size explains" in capped("info", "-", input=module, status=1).stderr


def test_many_kernels_and_many_images_take_linear_work():
    kernels, images = 20000, 3000
    types = """
        %void = OpTypeVoid
        %int = OpTypeInt 32 0
        %image = OpTypeImage %void 2D 0 0 0 0 Unknown ReadOnly
    """
    text = HEAD + "".join(f'OpEntryPoint Kernel %k{i} "k{i}"\n' for i in range(kernels))
    text += "".join(f"OpExecutionMode %k{i} LocalSize {i + 1} 1 1\n" for i in range(kernels))
    text += "".join(f'%s{i} = OpString "kernel_arg_type.k{i}.image2d_t,"\n' for i in range(kernels))
    text += f"{types}%type = OpTypeFunction %void %image\n"
    text += "".join(function(f"k{i}", f"%q{i} = OpImageQueryOrder %int %k{i}_0", ["%image"]) for i in range(kernels))
    linked = capped("link", "--image-arguments", "-", "-o", "-", input=assemble(text), status=0).stdout
    assert linked.count(b".image2d_t,uint,\0") == kernels
    assert b"size 20000 x 1 x 1" in capped("info", "-", input=linked, status=0).stdout

    queries = "\n".join(f"%q{i} = OpImageQueryOrder %int %k_{i}" for i in range(images))
    text = f"{HEAD}{types}%type = OpTypeFunction %void{' %image' * images}\n"
    module = assemble(text + function("k", queries, ["%image"] * images))
    linked = capped("link", "--image-arguments", "-", "-o", "-", input=module, status=0).stdout
    assert linked.count(b"__clc_image_order_") == images


def calling_import(symbol):
    return kernel(
        "%y = OpFunctionCall %float %f %x",
        capabilities="OpCapability Linkage",
        annotations=f'OpDecorate %f LinkageAttributes "{symbol}" Import',
        declarations="%f = OpFunction %float None %unary\n%a = OpFunctionParameter %float\nOpFunctionEnd",
    )


def test_a_symbol_whose_plain_name_is_endless():
    """Each parameter is a pair of the one before, so the last has 2^35 parts."""
    numbers = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXY"
    symbol = "_Z1f1PIiiE" + "".join(f"S_IS{n}_S{n}_E" for n in numbers)
    done = capped("link", "-", "-o", "-", input=calling_import(symbol), status=1)
    assert f"unresolved symbol {symbol}:".encode() in done.stderr


def test_messages_stay_short(tmp_path):
    done = capped("link", "-", "-o", "-", input=calling_import("f" * 60000), status=1)
    assert done.stderr.endswith(b"fff...\n") and len(done.stderr) < 10000
    module = calling("exp")
    unknown = b"".join(struct.pack("<II", 2 << 16 | 17, 20000 + i) for i in range(50000))  # OpCapability
    target = profile(tmp_path, "[device]\ncapabilities = Kernel Addresses")
    done = capped("link", "--target", target, "-", "-o", "-", input=module[:20] + unknown + module[20:], status=1)
    assert done.stderr.count(b"lacks the capability") == 100 and done.stderr.endswith(b"and more\n")

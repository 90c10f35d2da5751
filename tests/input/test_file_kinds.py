"""What people really give the commands: each file is taken, or named for what it is."""

import gzip
import os
import random
import re
import struct

import pytest
from linking import CLCSPV, TRANSLATOR, disassemble, link, need_tool, run, try_link

from tests.link.modules import calling, swapped

SOURCE = b"kernel void k(global float *p) { *p = exp(*p); }\n"


def clang(*options):
    program = need_tool("clang-15", "clang-19", "clang-22")
    return run(program, "-x", "cl", "--target=spir64", "-emit-llvm", *options, "-", "-o", "-", data=SOURCE).stdout


def translators_text():
    translator = need_tool(TRANSLATOR.replace("translator", "llvm-spirv"))
    return run(translator, "-spirv-text", "-", "-o", "-", data=clang("-c")).stdout


FOREIGN = {
    "empty": (lambda: b"", "the file is empty: check"),
    "assembly": (lambda: disassemble(calling("exp")).encode(), "SPIR-V assembly text: .*spirv-as"),
    "bare assembly": (lambda: disassemble(calling("exp"), "--no-header").encode("utf-8-sig"), "spirv-as"),
    "assembly from PowerShell": (
        lambda: disassemble(calling("exp")).replace("\n", "\r\n").encode("utf-16"),
        "spirv-as",
    ),
    "bitcode": (lambda: clang("-c"), "LLVM bitcode: .*llvm-spirv"),
    "LLVM text": (lambda: clang("-S"), "LLVM assembly text: .*llvm-as"),
    "translator's text": (translators_text, "text form: .*-to-binary"),
    "shader source": (lambda: b"#version 450\nvoid main() {}\n", "compile it with `glslangValidator"),
    "ELF": (CLCSPV.read_bytes, "an ELF file"),
    "compressed": (lambda: gzip.compress(calling("exp")), "compressed file: unpack it"),
    "profile": (lambda: b"[profile]\nbase = cpu\n", "a profile: give it with --target"),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_a_foreign_file_is_named_by_every_command(kind, tmp_path):
    make, message = FOREIGN[kind]
    path, output = tmp_path / "input", tmp_path / "out.spv"
    path.write_bytes(make())
    for command in ("link", "-o", output), ("compile", "-o", output), ("info",):
        done = run(CLCSPV, *command, path, status=1)
        assert re.fullmatch(f".*{path}: .*{message}.*\n", done.stderr.decode()) and not done.stdout
    assert not output.exists()


@pytest.mark.parametrize("source", [SOURCE, SOURCE.decode().encode("utf-16"), b"// Only a comment, caf\xc3\xa9\n"])
def test_source_is_sent_to_compile(source):
    assert re.search(rb"OpenCL C.* give it to `clcspv compile`", try_link(source, status=1).stderr)


def test_source_that_speaks_of_assembly_still_compiles():
    run(CLCSPV, "compile", "-", "-o", "-", data=b"/*\nOpCapability Kernel\n*/" + SOURCE)


def test_the_other_byte_order_gives_the_same(build, tmp_path):
    module = calling("exp")
    for command in ("link", "-o", "-"), ("compile", "-o", "-"), ("info", "--json"):
        assert run(CLCSPV, *command, "-", data=swapped(module)).stdout == run(CLCSPV, *command, "-", data=module).stdout
    (tmp_path / "spirv64.spv").write_bytes(swapped((build / "share/libclc-spirv/generic/spirv64.spv").read_bytes()))
    assert link(module, tmp_path) == link(module)


def test_modules_of_both_byte_orders_join(tmp_path):
    other = tmp_path / "other.spv"
    other.write_bytes(swapped(run(CLCSPV, "compile", "-", "-o", "-", data=SOURCE.replace(b" k(", b" j(")).stdout))
    joined = run(CLCSPV, "link", "-", other, "-o", "-", data=calling("log")).stdout
    assert set(re.findall(r'OpEntryPoint .* "(\w)"', disassemble(joined))) == {"j", "k"}


@pytest.mark.parametrize("name", ["two words", "café ñ 核", os.fsdecode(b"latin \xe9"), "-dash", "@at", "a'b\"c$d;%s"])
def test_any_path_will_do(build, name, tmp_path):
    folder = tmp_path / name
    folder.mkdir()
    (folder / "target").symlink_to(build / "share/libclc-spirv/cpu")
    (folder / f"{name}.ini").write_text("[profile]\nbase = ./target\n")
    (folder / "header.h").write_bytes(SOURCE)
    (folder / f"{name}.cl").write_text('#include "header.h"\n')
    clcspv = "env", "-C", folder, "LC_ALL=C", CLCSPV
    run(*clcspv, "compile", "--target", folder / f"{name}.ini", "-o", f"{name}.spv", "--", f"{name}.cl")
    run(*clcspv, "link", "--target", f"{name}.ini", "-o", folder / f"{name} 2.spv", "--", f"{name}.spv")
    assert (folder / f"{name} 2.spv").read_bytes() == (folder / f"{name}.spv").read_bytes()
    assert b"builtins linked in:  exp" in run(*clcspv, "info", "--", f"{name} 2.spv").stdout


def test_standard_streams(tmp_path):
    module = calling("exp")
    assert run(CLCSPV, "link", "/dev/stdin", "-o", "/dev/stdout", data=module).stdout == link(module)
    assert b"only once" in run(CLCSPV, "link", "-", "-", "-o", "-", data=module, status=2).stderr
    assert b"Is a directory" in run(CLCSPV, "link", tmp_path, "-o", "-", status=1).stderr
    assert b"No such file" in run(CLCSPV, "info", tmp_path / "missing.spv", status=1).stderr


def damaged_libraries(whole):
    yield from (b"", whole[:10], whole[: len(whole) // 2], whole[:-4], SOURCE)
    generator = random.Random(3)
    for _ in range(40):
        flipped = bytearray(whole)
        flipped[generator.randrange(len(whole))] ^= 1 << generator.randrange(8)
        yield flipped
    # The last bit of a constant, which leaves a valid module.
    at = whole.index(struct.pack("<f", 0.5))
    yield whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]


def test_a_damaged_library_is_named(build, tmp_path):
    module, path = calling("exp"), tmp_path / "spirv64.spv"
    for library in damaged_libraries((build / "share/libclc-spirv/generic/spirv64.spv").read_bytes()):
        path.write_bytes(library)
        message = try_link(module, tmp_path, status=1).stderr.decode()
        assert f"{path} is damaged" in message and "install or build it again" in message
    assert "checksum" in message

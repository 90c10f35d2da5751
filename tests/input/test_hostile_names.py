"""Names from a module stay text: they cannot drive a terminal, start a line of their own, or leave a JSON string."""

import json
import os
import subprocess
import unicodedata

from linking import CLCSPV, profile, run

from tests.link.modules import calling, kernel

NAME = 'é"\\\x1b[2J\r\nkernel\t\x7f\x9b\u202e'.encode() + b"\xff\xed\xa0\x80\xc0\xaf"
SHOWN = r'é"\\x1b[2J\x0d\x0akernel\x09\x7f\xc2\x9b\xe2\x80\xae\xff\xed\xa0\x80\xc0\xaf'
STAND_IN = "N" * len(NAME)


def hostile():
    """The kernel, its argument and its type, a constant, an extension and an import all have the name."""
    module = kernel(
        "%y = OpFunctionCall %float %f %x",
        capabilities=f'OpCapability Linkage\nOpExtension "{STAND_IN}"',
        modes=f'OpEntryPoint Kernel %k "{STAND_IN}"',
        annotations=f"""
            %list = OpString "kernel_arg_type.k.{STAND_IN},"
            OpName %p "{STAND_IN}"
            OpName %c "{STAND_IN}"
            OpName %k "{STAND_IN}"
            OpDecorate %c SpecId 1
            OpDecorate %f LinkageAttributes "{STAND_IN}!" Import
        """,
        declarations="""
            %c = OpSpecConstant %uint 1
            %f = OpFunction %float None %unary
            %a = OpFunctionParameter %float
            OpFunctionEnd
        """,
    )
    return module.replace(STAND_IN.encode(), NAME)


def plain(data):
    text = data.decode()
    assert not [c for c in text if unicodedata.category(c).startswith("C") and c not in "\n\t"]
    return text


def test_the_table():
    table = plain(run(CLCSPV, "info", "-", data=hostile()).stdout)
    assert table.count(SHOWN) == 6 and table.count("\nkernel") == 2


def test_json():
    described = json.loads(plain(run(CLCSPV, "info", "--json", "-", data=hostile()).stdout))
    first, second = described["kernels"]
    names = [second["name"], first["arguments"][0]["name"], first["arguments"][0]["type"], *described["extensions"]]
    assert [*names, described["spec_constants"][0]["name"]] == [NAME.decode(errors="replace")] * 5


def test_the_messages_of_a_join_and_of_a_device_check(tmp_path):
    (line,) = plain(run(CLCSPV, "link", "-", "-o", "-", data=hostile(), status=1).stderr).splitlines()
    assert line.startswith(f"unresolved symbol {SHOWN}!: kernel ")
    command = CLCSPV, "link", "--create-library", "--target", profile(tmp_path, "[device]\nextensions ="), "-"
    (line,) = plain(run(*command, "-o", "-", data=hostile(), status=1).stderr).splitlines()
    assert f"lacks the extension {SHOWN}," in line


def test_the_messages_of_other_tools(tmp_path):
    tool = tmp_path / "tool"
    tool.write_bytes(b"#!/bin/sh\ncat >&2 <<'END'\nfirst\n" + NAME + b"\nEND\nexit 1\n")
    tool.chmod(0o755)
    done = run("env", f"CLCSPV_CLANG={tool}", CLCSPV, "compile", "-", "-o", "-", data=b"int x;", status=1)
    assert plain(done.stderr).startswith('first\né"\\\\x1b[2J\\x0d\nkernel\t\\x7f')


def test_the_names_of_files_and_the_words_of_a_profile(tmp_path):
    path = tmp_path / os.fsdecode(NAME)
    assert SHOWN in plain(run(CLCSPV, "info", path, status=1).stderr)
    path.write_bytes(b"\0")
    assert SHOWN in plain(run(CLCSPV, "info", path, status=1).stderr)
    target = profile(tmp_path, "native = \x1b[2J")
    assert r"'\x1b[2J'" in plain(run(CLCSPV, "link", "--target", target, "-", "-o", "-", status=1).stderr)


def test_a_module_is_not_written_to_a_terminal():
    outer, inner = os.openpty()
    done = subprocess.run([CLCSPV, "link", "-", "-o", "-"], input=calling("exp"), stdout=inner, stderr=subprocess.PIPE)
    os.close(inner)
    os.close(outer)
    assert done.returncode == 2 and b"standard output is a terminal" in done.stderr

"""Building shaders with doubles, with Int64 and without, and linking them with --soft-double."""

import re
from pathlib import Path

import pytest

from tests.conftest import need_runtime
from tests.linking import CLCSPV, assemble, newest, run
from tests.vulkan.shading import compile_shader, link_shader, valid_shader

SWITCH = "--soft-double"
CARRIERS = pytest.mark.parametrize("has_longs", [False, True], ids=["words", "longs"])


def case(name):
    return (Path(__file__).with_name("modules") / name).read_text()


def assembled(text, version="1.6"):
    return valid_shader(newest("spirv-as", "--target-env", f"spv{version}", "-", "-o", "-", data=text.encode()))


def listing(module):
    return newest("spirv-dis", "--no-indent", "-", data=module).decode()


def compiled(text, stage="comp", *options, vulkan="1.3"):
    return valid_shader(compile_shader(text, stage, "--target-env", f"vulkan{vulkan}", *options, new=True))


def with_longs(module, has_longs=True):
    """Declares Int64, after the header."""
    return module[:20] + assemble("OpCapability Int64")[20:] * has_longs + module[20:]


def softened(module, has_longs=False, *options):
    module = with_longs(module, has_longs)
    linked = link_shader(module, SWITCH, *options)
    before, after = (set(re.findall(r"OpCapability (\w+)", listing(each))) for each in (module, linked))
    assert after == before - {"Float64"}
    return linked


def refusal(module):
    said = run(CLCSPV, "link", SWITCH, "-", "-o", "-", data=module, status=1).stderr.decode()
    assert "--soft-double cannot do" in said
    return said


def driver_for(has_longs):
    return need_runtime("lavapipe" if has_longs else "swiftshader")

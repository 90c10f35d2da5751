"""With --soft-double a store touches only its own doubles, whatever form their vector or matrix has."""

import re

import numpy as np
import pytest
from remote_device import RemoteDevice

from tests.linking import CLCSPV, assemble, capabilities, run, validate
from tests.soft.shaders import CARRIERS, SWITCH, assembled, case, compiled, driver_for, listing, softened
from tests.vulkan.shading import launch

# Each of 16 invocations stores to a part of its own, and the driver runs them in step.
PARTS = {
    "lane": ("dvec4 x[4];", "X[i / 4][i % 4] = n;", "X[i / 4][i % 4]"),
    "third lane": (
        "dvec3 x; double y;",
        "if (i < 3) X[i] = n; else if (i == 3) s.y = n;",
        "i < 3 ? X[i] : i > 3 ? n : s.y",
    ),
    "element": ("dmat4 x;", "X[i / 4][i % 4] = n;", "X[i / 4][i % 4]"),
    "column": ("dmat4 x;", "if (i < 4) X[i] = 4.0 * i + dvec4(1, 2, 3, 4);", "X[i / 4][i % 4]"),
    "constant": (
        "dmat2 x[4];",
        "if (i % 4 == 0) X[i / 4][0] = dvec2(n, n + 1); if (i % 4 == 2) X[i / 4][1].x = n;"
        "if (i % 4 == 3) X[i / 4][1].y = n;",
        "X[i / 4][i / 2 % 2][i % 2]",
    ),
}
HOMES = {
    "buffer": "layout(binding = 0, std140) buffer B { double v[16]; S s; };",
    "rows": "layout(binding = 0, std140, row_major) buffer B { double v[16]; S s; };",
    "shared": "layout(binding = 0, std140) buffer B { double v[16]; }; shared S s;",
}


def without_binding(module, number):
    """The runner has one storage buffer, at binding 0. So once it is validated, the module loses its other variable."""
    text = listing(module)
    name = re.search(rf"OpDecorate (%\w+) Binding {number}\n", text)[1]
    text = re.sub(rf"^(OpName {name} |OpDecorate {name} |{name} = ).*\n", "", text, flags=re.M)
    return assembled(re.sub(r"Binding \d", "Binding 0", re.sub(rf" {name}\b", "", text)), f"1.{module[5]}")


@CARRIERS
def test_a_structure_that_a_uniform_block_has_too(has_longs, tmp_path):
    module = without_binding(softened(compiled(case("lane-race.comp"), vulkan="1.0"), has_longs), 2)
    assert launch(driver_for(has_longs), tmp_path, np.zeros(4), module)[0].tolist() == [1, 2, 3, 4]


@CARRIERS
@pytest.mark.parametrize("home", HOMES)
@pytest.mark.parametrize("part", PARTS)
def test_invocations_keep_each_others_stores(part, home, has_longs, tmp_path):
    members, store, load = (text.replace("X", "s.x") for text in PARTS[part])
    order = ", row_major" * (home == "rows")
    text = f"""#version 460
        layout(local_size_x = 16) in; struct S {{ {members} }}; {HOMES[home]}
        layout(binding = 1, std140{order}) uniform U {{ S u; }};
        void main() {{ uint i = gl_LocalInvocationID.x; double n = i + 1;
            {store} memoryBarrier(); barrier(); v[i] = {load}; }}"""
    module = without_binding(softened(compiled(text), has_longs), 1)
    got, _ = launch(driver_for(has_longs), tmp_path, np.zeros(64), module)
    assert got[:32:2].tolist() == list(range(1, 17))


@CARRIERS
def test_a_column_among_rows_keeps_its_memory_operands(has_longs):
    text = case("copies.spvasm").replace(
        "OpMemoryModel Logical GLSL450", "OpCapability VulkanMemoryModel\nOpMemoryModel Logical Vulkan"
    )
    operands = "Aligned|MakePointerAvailable|MakePointerVisible|NonPrivatePointer 16 %u2 %u2"
    text = re.sub(r"(?m)^OpCopyMemory.*\n", "", text).replace(
        "OpReturn", f"OpCopyMemory %column %column {operands}\nOpReturn"
    )
    code = listing(softened(assembled(text), has_longs))
    accesses = re.findall(r"Op(Load|Store) .*Aligned\|(\w+)\|NonPrivatePointer (\d+) %uint_2$", code, re.M)
    assert accesses == [("Load", "MakePointerVisible", "8")] * 2 + [("Store", "MakePointerAvailable", "8")] * 2


@CARRIERS
def test_a_physical_buffer_is_not_read_back(has_longs):
    text = """#version 460
        #extension GL_EXT_buffer_reference : require
        struct S { dvec4 v; dmat3 m; };
        layout(buffer_reference, buffer_reference_align = 32, std140, row_major) buffer M { S s; };
        layout(binding = 0, std140, row_major) uniform U { S u; M p; int k; };
        void main() { p.s.m[k] = dvec3(1); p.s.m[k][k] = 2; p.s.v[k] = 3; }"""
    code = listing(softened(compiled(text), has_longs))
    assert not re.search("OpLoad .* Aligned", code) and len(re.findall("OpStore .* Aligned 8", code)) == 5


@CARRIERS
def test_copies_between_forms(has_longs, tmp_path):
    module = softened(assembled(case("copies.spvasm")), has_longs)
    got, _ = launch(driver_for(has_longs), tmp_path, np.arange(12.0), module)
    assert got.tolist() == [0, 4, 2, 5, 1, 3, 6, 7, 0.5, 2.5, 1.5, 3.5]


def test_a_kernels_lanes(cpu_runtime):
    module = validate(run(CLCSPV, "link", SWITCH, "-", "-o", "-", data=assemble(case("lanes.spvasm"))).stdout)
    assert not capabilities(module) & {"Int64", "Float64"}
    assert not re.search(r"OpLoad %v(8|16)uint", listing(module))
    with RemoteDevice(cpu_runtime) as device:
        device.load(module)
        (got,) = device.run("k", 1, np.arange(24.0), np.int32(9))
    assert got.tolist() == [*range(9), 0.5, *range(10, 16), 0, 1, 2, *range(19, 24)]

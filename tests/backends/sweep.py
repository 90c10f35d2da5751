"""The long checks of the GPU targets, which `ninja gpu-sweep` runs: pytest takes this file only when it is named."""

import pytest
from backend_tools import every_builtin
from test_emit import assemble_ptx, gcn_scratch, ptx_of

from tests.common.ulp import within_bounds
from tests.conftest import need_runtime


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("gpu", ["nvidia", "amdgcn"])
def test_every_function_and_type_in_the_model(gpu, seed):
    within_bounds(need_runtime("intel"), f"--target={gpu}", f"--model={gpu}", "--width=base", f"--seed={seed}")


@pytest.mark.parametrize("type_name", ["half", "float", "double"])
@pytest.mark.parametrize("target", ["nvidia", "generic"])
def test_vectors_go_to_ptx(target, type_name, tmp_path):
    assemble_ptx(ptx_of(every_builtin(type_name, 3), target), tmp_path)


def test_float_vectors_need_no_scratch():
    assert set(gcn_scratch(every_builtin("float", 4)).values()) == {0}

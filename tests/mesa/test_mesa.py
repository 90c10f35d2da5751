"""The drop-in's two files, and unmodified Mesa drivers running on them."""

import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from tests.common.data import TESTS
from tests.common.ulp import measure, within_bounds
from tests.conftest import need, run_on
from utils.library.spirv import Grammar, Instruction, Module
from utils.mesa.drivers import DRIVERS, OUR_FILES
from utils.mesa.finish import function_names
from utils.mesa.symbols import floating_symbols
from utils.runtimes import DEBIAN_12
from utils.suite.proofs import DIGEST_INPUTS
from utils.suite.running import read_digests

FILES = {32: "spirv-mesa3d-.spv", 64: "spirv64-mesa3d-.spv"}
FUNCTIONS = sorted({symbol.instruction for symbol in floating_symbols()})
SUBNORMAL_HOOKS = [f"__clc_fp{bits}_subnormals_supported" for bits in (16, 32, 64)]
FLUSH_HOOKS = [f"__clc_denormals_are_zero_fp{bits}" for bits in (16, 32, 64)]
FMA_HOOK = "__clc_runtime_has_hw_fma32"


def read(bits):
    grammar = Grammar(Path(os.environ.get("SPIRV_HEADERS", "/usr/include"), "spirv/unified1"))
    return Module((OUR_FILES / FILES[bits]).read_bytes(), grammar)


def need_driver(name):
    obstacle = DRIVERS[name].obstacle()
    need(not obstacle, obstacle)
    return DRIVERS[name]


def own_builtins(name):
    """Rusticl 22.3 takes no SPIR-V, and Clover's compiler crashes on builtins with pointers."""
    return "--source" if name == "rusticl" else "--own", "--limit=ours", "--samples=5000"


@pytest.mark.parametrize("bits", FILES)
def test_file_has_what_mesa_looks_for(bits):
    module = read(bits)
    wanted = set((TESTS / f"data/mesa-symbols-{bits}.txt").read_text().split())
    names = function_names(module)
    found = [names[function] for function in module.functions()]
    assert len(wanted) == 1480 and len(set(found)) == len(found)
    assert {name for name in found if not name.startswith("__clc_")} == wanted
    assert {FMA_HOOK, *SUBNORMAL_HOOKS, *FLUSH_HOOKS} <= set(found) and "__clc_mesa_libclc_version" not in found
    assert all(name.startswith("__spirv_BuiltIn") for name in module.linkage("Import").values())
    assert module.header[1] == 0x10000 and len(module.to_bytes()) <= 1_500_000


def without_no_contraction(bits):
    module = read(bits)
    forbidden = module.grammar.value("Decoration", "NoContraction")
    (decoration,) = (row for row in module.named("OpDecorate") if row.operands[1] == forbidden)
    module.instructions.remove(decoration)
    return module.to_bytes()


@pytest.mark.parametrize("bits", FILES)
def test_file_is_valid_but_for_one_decoration(bits):
    subprocess.run(["spirv-val", "--target-env", "spv1.0", "-"], input=without_no_contraction(bits), check=True)


@pytest.mark.skipif(not DEBIAN_12, reason="this is about Debian 12's Mesa")
def test_that_decoration_is_needed(tmp_path):
    for bits, name in FILES.items():
        (tmp_path / name).write_bytes(without_no_contraction(bits))
    driver = replace(need_driver("clover"), files=tmp_path)
    rows = measure(driver, *own_builtins("clover"), "--type=double", "--width=1", "exp")
    assert rows["exp", "double"]["verdict"] == "FAILED"


@pytest.mark.parametrize("shard", ["1/2", "2/2"])
@pytest.mark.parametrize("name", DRIVERS)
def test_bounds_hold(name, shard):
    driver = need_driver(name)
    functions = [function for function in FUNCTIONS if function != "fma"]
    rows = within_bounds(driver, *own_builtins(name), "--width=base", f"--shard={shard}", *functions)
    assert name == "rusticl" or {kind for _, kind in rows} == {"half", "float", "double"}


@pytest.mark.parametrize("name", DRIVERS)
def test_fma_and_every_width_and_space(name):
    """Mesa calls the library's fma only for float."""
    rows = within_bounds(need_driver(name), *own_builtins(name), "--type=float", "fma", "frexp")
    assert rows["frexp", "float"]["forms"] >= 6 * 3


@pytest.mark.parametrize("hooks", [[FMA_HOOK, *SUBNORMAL_HOOKS], FLUSH_HOOKS], ids=["hardware", "flushing"])
def test_bounds_hold_with_the_hooks_replaced(hooks, tmp_path):
    """Answer as a later Mesa would."""
    driver = need_driver("rusticl-trixie")
    module = read(64)
    names = function_names(module)
    true = module.header[3]
    module.header[3] += 1
    boolean = module.named("OpTypeBool")[0]
    after = module.instructions.index(boolean) + 1
    module.instructions.insert(after, Instruction("OpConstantTrue", [boolean.operands[0], true]))
    for function, body in module.functions().items():
        if names[function] in hooks:
            body[-2].operands = [true]
    for name in FILES.values():
        (tmp_path / name).write_bytes(module.to_bytes())
    options = [*own_builtins(driver.name), "--width=1", "exp", "pow", "erfc", "tan", "hypot", "ldexp", "fmod"]
    within_bounds(replace(driver, files=tmp_path), "--type=float,double", *options)


def test_bounds_hold_on_hardware_that_flushes(any_runtime):
    """llvmpipe keeps subnormals and divides exactly; a GPU need not."""
    options = ["--target=mesa3d", "--worst-device=fused", "--flush", "--type=float", "--width=base", "--samples=5000"]
    within_bounds(any_runtime, *options, *FUNCTIONS)


def test_generic_gives_its_bits_on_the_newer_rusticl():
    """Its optimiser is not that of the other runtimes."""
    options = ["--target=generic", "--type=float", "--width=base", *DIGEST_INPUTS]
    rows = within_bounds(need_driver("rusticl-trixie"), *options)
    known = read_digests()
    assert ("rint", "float") in rows and not [key for key, row in rows.items() if row["digest"] != known[key]]


def test_integer_functions_and_copies():
    done = run_on(need_driver("rusticl"), sys.executable, TESTS / "mesa/integer_kernels.py")
    signed = ("char", "short", "int", "long")
    assert set(done.stdout.split()[::2]) == {*signed, *(f"u{name}" for name in signed)}


def test_suite_finds_the_faults_of_debians_file():
    driver = replace(need_driver("rusticl"), files=None)
    if not DEBIAN_12:
        pytest.skip("these are the faults of Debian 12's libclc")
    rows = measure(driver, "--source", "--type=float", "--width=1", "erfc", "tgamma", "sinpi", "cospi", "tanpi")
    assert {row["verdict"] for row in rows.values()} == {"FAILED"}
    assert 50 < rows["erfc", "float"]["error"] < 100
    assert (rows["tgamma", "float"]["error"] or float("inf")) > 200
    for name in ("sinpi", "cospi", "tanpi"):
        assert {rows[name, "float"][key] for key in ("result", "nearest")} == {"0x0p+0", "-0x0p+0"}


def test_pkg_config_finds_the_files_only_when_asked(build):
    manifest = (build / "install.json").read_text()
    assert "lib/pkgconfig/libclc.pc" not in manifest and "share/pkgconfig/libclc.pc" not in manifest
    environment = os.environ | {"PKG_CONFIG_PATH": str(OUR_FILES / "pkgconfig")}
    folder = subprocess.check_output(["pkg-config", "--variable=libexecdir", "libclc"], env=environment, text=True)
    assert Path(folder.strip()).samefile(OUR_FILES)
    assert all(f'"share/libclc-spirv/mesa3d/{name}"' in manifest for name in FILES.values())

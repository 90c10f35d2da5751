"""clcspv link with several modules."""

import re

import numpy as np
import pytest
from driving import HEAD, info, unlinked, write
from linking import CLCSPV, assemble, compile_and_link, disassemble, newest, run, validate
from remote_device import RemoteDevice

from tests.conftest import need_runtime

SCALE = "__attribute__((overloadable)) float scale(float4 v, global float *p)"
MAIN = f"""{SCALE};
extern constant int offset;
static float twice(float x) {{ return 2 * x; }}
kernel void wave(global float *p) {{ p[get_global_id(0)] = twice(scale(exp2(p[get_global_id(0)]), p)) + offset; }}
"""
HELPER = f"""constant int offset = 5;
static float twice(float x) {{ return x + x; }}
{SCALE} {{ return twice(v.x) * exp2((float)get_global_id(0)) + get_local_id(1); }}
"""


def join(folder, *modules, options=(), status=0):
    files = [write(folder, f"{name}.spv", module) for name, module in zip("abcd", modules, strict=False)]
    done = run(CLCSPV, "link", *options, *files, "-o", "-", status=status)
    return done.stderr.decode().replace(f"{folder}/", "") if status else validate(done.stdout)


def in_version(module, minor):
    """Only for a module that lists no interface, or one below 1.4."""
    return module[:5] + bytes([minor]) + module[6:]


@pytest.mark.parametrize("linked_first", [False, True])
def test_joined_modules_run(runtime, tmp_path, linked_first):
    pieces = [compile_and_link(s) if linked_first else unlinked(tmp_path, s, "exp2") for s in (MAIN, HELPER)]
    module = join(tmp_path, *pieces)
    assert info(module)["builtins"] == []
    device = RemoteDevice(runtime)
    device.load(module)
    (result,) = device.run("wave", 4, np.array([0, 1, 2, 3], np.float32))
    device.close()
    assert result.tolist() == [9, 21, 69, 261]


@pytest.mark.parametrize("minor", [1, 3, 4, 6])
def test_versions_join_as_the_newest(tmp_path, minor):
    module = join(tmp_path, compile_and_link(MAIN), in_version(compile_and_link(HELPER), minor))
    assert info(module)["spirv_version"] == f"1.{minor}"
    text = disassemble(module)
    (entry,) = (line for line in text.splitlines() if line.startswith("OpEntryPoint"))
    assert "LocalInvocationId" in entry and ("offset" in entry) == (minor >= 4)
    assert text.count("BuiltIn GlobalInvocationId") == 1


def test_a_library_keeps_its_exports_and_may_import(tmp_path):
    other = compile_and_link("int missing(void); int spare(void) { return missing(); }")
    library = join(tmp_path, compile_and_link(HELPER), other, options=["--create-library"])
    assert '"spare" Export' in disassemble(library) and '"missing" Import' in disassemble(library)
    whole = join(tmp_path, compile_and_link(MAIN), library, compile_and_link("int missing(void) { return 1; }"))
    assert " Export" not in disassemble(whole)


@pytest.mark.parametrize("others", [0, 1])
def test_unresolved_symbols_are_named(tmp_path, others):
    said = join(tmp_path, compile_and_link(MAIN), *[compile_and_link("void f(void) {}")] * others, status=1)
    assert sorted(said.splitlines()) == [
        "unresolved symbol offset: kernel wave in a.spv uses it, and no module defines it",
        "unresolved symbol scale(float4, float global*): kernel wave in a.spv uses it, and no module defines it",
    ]


@pytest.mark.parametrize("options", [[], ["--create-library"]])
def test_duplicate_symbols_are_named(tmp_path, options):
    main, helper = compile_and_link(MAIN), compile_and_link(HELPER)
    said = join(tmp_path, main, helper, helper, main, options=options, status=1)
    assert sorted(said.splitlines()) == [
        "duplicate symbol offset: both b.spv and c.spv define it",
        "duplicate symbol scale(float4, float global*): both b.spv and c.spv define it",
        "duplicate symbol wave: both a.spv and d.spv define it",
    ]


def test_a_mismatched_parameter_is_named(tmp_path):
    user = compile_and_link("int f(int x, global int *p); kernel void k(global int *p) { *p = f(1, p); }")
    assert '"f"' in join(tmp_path, user, compile_and_link("int f(float x, global int *p) { return *p; }"), status=1)


def test_a_type_mismatch_is_named(tmp_path):
    wrong = compile_and_link(HELPER.replace("float scale", "int scale"))
    assert "scale(float4, float global*)" in join(tmp_path, compile_and_link(MAIN), wrong, status=1)


def test_pointers_may_point_to_other_types(runtime, tmp_path, monkeypatch):
    """As they do when LLVM 17 or later has guessed them."""
    monkeypatch.setenv("CLCSPV_SPIRV_LINK", str(tmp_path / "absent"))
    user = """global char *after(global char *p, int n); void put(int n, global char *p, short *q);
    kernel void k(global char *p) { int q = 7; put(2, after(p, 1), (short *)&q); }"""
    helper = """global int *after(global int *p, int n) { return p + n; }
    void put(int n, global int *p, int *q) { p[n] = *q; }"""
    with RemoteDevice(runtime) as device:
        device.load(join(tmp_path, compile_and_link(user), compile_and_link(helper)))
        assert device.run("k", 1, np.zeros(4, np.int32))[0].tolist() == [0, 0, 0, 7]


def test_a_link_once_definition_may_repeat(tmp_path):
    once = assemble(
        HEAD.format(capabilities='OpExtension "SPV_KHR_linkonce_odr"')
        + """
    OpDecorate %f LinkageAttributes "one" LinkOnceODR
    %int = OpTypeInt 32 0
    %value = OpConstant %int 1
    %signature = OpTypeFunction %int
    %f = OpFunction %int None %signature
    %start = OpLabel
    OpReturnValue %value
    OpFunctionEnd"""
    )
    user = compile_and_link("int one(void); kernel void k(global int *p) { *p = one(); }")
    assert " Import" not in disassemble(join(tmp_path, user, once, once))


def test_a_bad_module_is_named(tmp_path):
    main = compile_and_link(MAIN)
    assert join(tmp_path, main, main[:-4], status=1).startswith("b.spv: word")
    assert "b.spv has 32-bit ones" in join(tmp_path, main, compile_and_link(HELPER, "-m32"), status=1)


def with_unknown_ids(module):
    """The module with an instruction of a set that the linker does not know."""
    text = disassemble(module, "--raw-id").replace(
        "OpMemoryModel",
        'OpExtension "SPV_KHR_non_semantic_info"\n%set = OpExtInstImport "NonSemantic.Mine"\nOpMemoryModel',
    )
    text = re.sub(r"(%\d+) = OpTypeVoid", r"\g<0>\n%note = OpExtInst \1 %set 1 \1", text)
    text = re.sub(r"(%\d+ = OpExtInstImport .*\n)(OpExtension .*\n)", r"\2\1", text)
    return assemble(text)


def without_notes(module):
    """Takes out again what `with_unknown_ids` put in, which not every driver reads."""
    return run("spirv-opt", "--strip-nonsemantic", "-", "-o", "-", data=module).stdout


DEBUG_NOTES = {
    "OpenCL.DebugInfo.100": "DebugCompilationUnit 65536 4 %source OpenCL_C",
    "NonSemantic.Shader.DebugInfo.100": "DebugCompilationUnit %one %one %source %one",
}


@pytest.mark.parametrize("name", DEBUG_NOTES)
def test_debug_information_is_renumbered_without_spirv_link(tmp_path, monkeypatch, name):
    def part(letter):
        text = f"""OpCapability Addresses\nOpCapability Kernel\nOpCapability Linkage
        OpExtension "SPV_KHR_non_semantic_info"
        %set = OpExtInstImport "{name}"
        OpMemoryModel Physical64 OpenCL
        %file = OpString "{letter}.cl"
        %void = OpTypeVoid
        %int = OpTypeInt 32 0
        %one = OpConstant %int 1
        %source = OpExtInst %void %set DebugSource %file
        %unit = OpExtInst %void %set {DEBUG_NOTES[name]}"""
        return newest("spirv-as", "--target-env", "spv1.0", "-", "-o", "-", data=text.encode())

    monkeypatch.setenv("CLCSPV_SPIRV_LINK", str(tmp_path / "absent"))
    text = disassemble(join(tmp_path, part("a"), part("b")))
    assert text.count("OpExtInstImport") == text.count("OpTypeInt") == 1
    for letter in "ab":
        file = re.search(rf'(%\w+) = OpString "{letter}.cl"', text)[1]
        source = re.search(rf"(%\w+) = OpExtInst .* DebugSource {file}\n", text)[1]
        assert DEBUG_NOTES[name].replace("%source", source).replace("%one", "%uint_1") in text


def test_modules_compiled_with_lines_join_without_spirv_link(tmp_path, monkeypatch):
    monkeypatch.setenv("CLCSPV_SPIRV_LINK", str(tmp_path / "absent"))
    sources = ["int f(int x); kernel void k(global int *p) { *p = f(*p); }", "int f(int x) { return x + 3; }"]
    parts = [compile_and_link(source, "-g", "--spirv-version=1.1") for source in sources]
    with RemoteDevice(need_runtime("intel")) as device:
        device.load(join(tmp_path, *parts))
        assert device.run("k", 1, np.ones(1, np.int32))[0].tolist() == [4]


def test_only_modules_with_unknown_ids_need_spirv_link(tmp_path, monkeypatch):
    main, helper = compile_and_link(MAIN), compile_and_link(HELPER)
    assert "NonSemantic.Mine" in disassemble(join(tmp_path, with_unknown_ids(main), helper))
    monkeypatch.setenv("CLCSPV_SPIRV_LINK", str(tmp_path / "absent"))
    assert join(tmp_path, helper) == helper and join(tmp_path, main, helper)
    assert "install the package spirv-tools" in join(tmp_path, with_unknown_ids(main), helper, status=1)


@pytest.mark.parametrize("prepare", [bytes, with_unknown_ids])
def test_joining_keeps_one_copy_of_each_builtin(tmp_path, prepare):
    source = "kernel void NAME(global float *p) { *p = work_group_reduce_add(exp(*p)) + FUNCTION(*p); }"
    parts = [
        compile_and_link(source, "-cl-std=CL2.0", f"-DNAME={name}k", f"-DFUNCTION={name}") for name in ("log", "erf")
    ]
    names = re.findall(r'OpName %\w+ "(__clc_\w+)"', disassemble(join(tmp_path, prepare(parts[0]), parts[1])))
    assert len(names) == len(set(names)) and {"__clc_exp_float", "__clc_log_float", "__clc_erf_float"} <= set(names)


def test_structures_join_if_they_are_laid_out_alike(tmp_path):
    def part(attribute, text):
        return compile_and_link(f"struct {attribute} s {{ char c; int i; }}; int f(struct s x){text}")

    user = "; kernel void k(global struct s *p) { p->i = f(*p); }"
    packed = "__attribute__((packed))"
    assert "CPacked" in disassemble(join(tmp_path, part(packed, user), part(packed, "{ return x.i; }")))
    other = compile_and_link("struct s { char c; int i; }; kernel void other(global struct s *p) { p->i = 1; }")
    text = disassemble(join(tmp_path, part(packed, user), other, part(packed, "{ return x.i; }")))
    assert text.count("OpTypeStruct") == 2


@pytest.mark.parametrize("count, prepare", [(1100, bytes), (150, with_unknown_ids)])
def test_more_modules_than_open_files_join(tmp_path, count, prepare):
    module = prepare(compile_and_link("kernel void k0000(global int *p) { *p = 1; }"))
    files = [write(tmp_path, f"{n}.spv", module.replace(b"k0000", b"k%04d" % n)) for n in range(count)]
    joined = run("prlimit", "--nofile=100", CLCSPV, "link", *files, "-o", "-").stdout
    assert len(info(joined)["kernels"]) == count


@pytest.mark.parametrize("prepare", [bytes, with_unknown_ids])
def test_private_names_may_repeat(runtime, tmp_path, prepare):
    user = """int shared(int); static int own(int x) { return x + 1; } static constant int table[] = {1, 2};
    static int other(int x) { return x + 7; } static int own_1(int x) { return own(x); }
    kernel void k(global int *p) { p[0] = own_1(*p); p[1] = shared(p[1]); p[2] = table[p[2]]; p[3] = other(p[3]); }
    kernel void second(global int *p) { *p = 9; }"""
    helper = """static int own(int x) { return x + 100; } static constant int table[] = {10, 20}, second[] = {0, 5};
    static int k(int x, int y) { return x + y; } int other(int x) { return 1000 * x; }
    int shared(int x) { return k(own(x), table[x]) + other(x) + second[x]; }"""
    parts = [compile_and_link(user), prepare(compile_and_link(helper))]
    with RemoteDevice(runtime) as device:
        for order in (parts, parts[::-1]):
            device.load(without_notes(join(tmp_path, *order)))
            assert device.run("k", 1, np.ones(4, np.int32))[0].tolist() == [2, 1126, 2, 8]
            assert device.run("second", 1, np.ones(1, np.int32))[0].tolist() == [9]


def test_builtins_of_two_targets_stay_apart(tmp_path):
    source = "kernel void NAME(global float *p) { *p = exp(*p); }"
    parts = [compile_and_link(source, f"-DNAME={target}_k", target=target) for target in ("generic", "cpu")]
    module = join(tmp_path, *parts)
    names = re.findall(r'OpName %\w+ "(__clc_\w+)"', disassemble(module))
    assert len(names) == len(set(names)) and {"__clc_exp_float", "__clc_exp_float_1"} <= set(names)
    assert info(module)["linked_builtins"] == info(parts[0])["linked_builtins"] == ["exp"]


def test_each_callee_has_a_name(tmp_path):
    """rusticl 25.0 crashes on one that has none."""
    bare = [assemble(re.sub("OpName .*", "", disassemble(compile_and_link(source)))) for source in (MAIN, HELPER)]
    callees = re.findall(r"OpFunctionCall %\w+ %(\w+)", disassemble(join(tmp_path, *bare)))
    assert callees and not any(name.isdigit() for name in callees)

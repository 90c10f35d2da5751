"""Link other projects' shaders, of all stages, and validate each result: `ninja shader-corpus`.

They are the tests of glslang and SPIRV-Cross, from Debian's source packages. Many of the second are assembly that DXC
and other compilers wrote. A sample of piglit's tests of GLSL's builtins adds more mathematics; that needs the package
piglit. Files or folders of SPIR-V that are given as arguments join them.
"""

import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.linking import CLCSPV, run
from tests.vulkan.shading import VULKAN_VERSIONS
from utils.runtimes import CACHE, NEW_VULKAN

FOLDER = CACHE / "shader-corpus"
PACKAGES = ["glslang", "spirv-cross"]
STAGES = [
    ".vert",
    ".tesc",
    ".tese",
    ".geom",
    ".frag",
    ".comp",
    ".mesh",
    ".task",
    ".rgen",
    ".rint",
    ".rahit",
    ".rchit",
    ".rmiss",
    ".rcall",
]
LINKS = [[], ["--strict-arithmetic"], ["--target=cpu", "--correctly-rounded"]]
PIGLIT_STAGES = {"vertex": "vert", "tessellation control": "tesc", "tessellation evaluation": "tese"}
PIGLIT_STAGES |= {"geometry": "geom", "fragment": "frag", "compute": "comp"}
MAY_STAY = re.compile(r"(Pack|Unpack)Double|Interpolate|Find|[SU](Abs|Sign|Min|Max|Clamp)$")
ONLY_IF_STRICT = re.compile("Pack|Unpack|Determinant|MatrixInverse|Fma")


def fetch_sources():
    """apt gets a state of its own, with the sources of the system's Debian archive."""
    archive = run("apt-get", "indextargets", "--format", "$(REPO_URI) $(CODENAME)", "Label: Debian").stdout.decode()
    (FOLDER / "lists/partial").mkdir(parents=True, exist_ok=True)
    keys = "[signed-by=/usr/share/keyrings/debian-archive-keyring.gpg]"
    (FOLDER / "sources.list").write_text(f"deb-src {keys} {min(archive.splitlines(), key=len)} main\n")
    state = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none", "State::Lists": "lists", "Cache": "."}
    apt = [
        "apt-get",
        "-qq",
        "-oAPT::Sandbox::User=root",
        *(f"-oDir::{key}={FOLDER / value}" for key, value in state.items()),
    ]
    subprocess.run([*apt, "update"], check=True)
    subprocess.run([*apt, "source", "--download-only", *PACKAGES], check=True, cwd=FOLDER)
    for tarball in FOLDER.glob("*.orig.tar.*z"):
        subprocess.run(["tar", "-xf", tarball], check=True, cwd=FOLDER)
    (FOLDER / "complete").touch()


def extract_piglit():
    """Each stage of every third test of a builtin on floats or doubles."""
    tests = sorted(Path("/usr/lib").glob("*/piglit/generated_tests/spec/*/execution/built-in-functions/*.shader_test"))
    (FOLDER / "piglit").mkdir(exist_ok=True)
    for test in [test for test in tests if re.search(r"-d?(float|double|vec)", test.name) and "-op-" not in test.name][
        ::3
    ]:
        for section, text in re.findall(r"^\[([a-z ]+) shader\]\n(.*?)(?=^\[)", test.read_text(), re.M | re.S):
            if "result" in text:
                text = re.sub(r"^#version.*|^#extension.*", "", text, flags=re.M).replace("gl_FragColor", "colour_out")
                head = "#version 450\n" + "out vec4 colour_out;\n" * (section == "fragment")
                (FOLDER / "piglit" / f"{test.stem}.{PIGLIT_STAGES[section]}").write_text(head + text)


def is_valid(module):
    environment = f"vulkan{VULKAN_VERSIONS[module[5]]}"
    return run(NEW_VULKAN / "bin/spirv-val", "--target-env", environment, "-", data=module, status=None).returncode == 0


def compiled(number, path):
    """The first valid module that a way to compile the file gives. The SPIR-V version goes round."""
    output = FOLDER / f"{number}.spv"
    if path.suffix == ".spv":
        ways = [["cp", path, output]]
    elif ".asm." in path.name:
        assemble = [NEW_VULKAN / "bin/spirv-as", path, "-o", output]
        ways = [[*assemble, f"--target-env=spv1.{minor}"] for minor in (0, 3, 5)]
    else:
        glslang = [
            NEW_VULKAN / "bin/glslang",
            "-V",
            "--amb",
            "--aml",
            path,
            "-o",
            output,
            *["-gVS"] * (number % 5 == 0),
        ]
        glslang += ["-D", "-e", "main"] * path.name.startswith("hlsl.")
        glslang += ["-R"] * (path.parent.name == "piglit")
        ways = [[*glslang, "--target-env", f"spirv1.{minor}"] for minor in (number % 7, 6)]
    for way in ways:
        module = output.read_bytes() if run(*way, status=None).returncode == 0 and output.exists() else None
        output.unlink(missing_ok=True)
        if module and is_valid(module):
            return module
    return None


def facts(module):
    text = run(NEW_VULKAN / "bin/spirv-dis", "--raw-id", "-", data=module).stdout.decode(errors="replace")
    relaxed = set(re.findall(r"OpDecorate (%\d+) RelaxedPrecision", text))
    glsl = re.findall(r'(%\d+) = OpExtInstImport "GLSL.std.450"', text)
    calls = re.findall(r"(%\d+) = OpExtInst %\d+ (%\d+) (\w+)", text)
    left = {name for result, of, name in calls if of in glsl and result not in relaxed and not MAY_STAY.match(name)}
    return set(re.findall(r"OpEntryPoint (\w+)", text)), set(re.findall(r"OpCapability (\w+)", text)), left


def faults_of(module, options):
    done = run(CLCSPV, "link", *options, "-", "-o", "-", data=module, status=None)
    if done.returncode or not is_valid(done.stdout):
        yield done.stderr.decode() or "the output is invalid"
        return
    if run(CLCSPV, "link", *options, "-", "-o", "-", data=done.stdout).stdout != done.stdout:
        yield "a second link changes it"
    (_, before, _), (_, after, left) = facts(module), facts(done.stdout)
    left = {name for name in left if "--strict-arithmetic" in options or not ONLY_IF_STRICT.match(name)}
    allowed = before | {new for old, new in (("Float16", "Int16"), ("Float64", "Int64")) if old in before}
    if len(options) < 2 and (after - allowed or (left and not done.stderr)):
        yield f"it needs {after - allowed or 'nothing new'}, and keeps {left or 'nothing'}"


def examine(number, path):
    module = compiled(number, path)
    if not module:
        return None
    is_changed = run(CLCSPV, "link", "-", "-o", "-", data=module, status=None).stdout != module
    links = LINKS if is_changed else LINKS[1:2]
    faults = [f"{path} {' '.join(options)}: {fault}" for options in links for fault in faults_of(module, options)]
    return facts(module)[0], is_changed, faults


def main():
    if not (FOLDER / "complete").exists():
        fetch_sources()
    extract_piglit()
    files = sorted(path for path in FOLDER.glob("*/**/*") if path.suffix in STAGES and "reference" not in path.parts)
    files += [file for path in map(Path, sys.argv[1:]) for file in (path.rglob("*.spv") if path.is_dir() else [path])]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(filter(None, pool.map(examine, range(len(files)), files)))
    faults = [fault for _, _, each in results for fault in each]
    stages = Counter(stage for each, _, _ in results for stage in each)
    print(*faults, sep="\n")
    print(", ".join(f"{stage} {count}" for stage, count in stages.most_common()))
    changed = sum(is_changed for _, is_changed, _ in results)
    print(f"{len(results)} valid shaders, {changed} with builtins to link: {len(faults)} faults")
    return bool(faults) or not results


if __name__ == "__main__":
    sys.exit(main())

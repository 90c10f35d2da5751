"""Builds, lints, installs, uses and removes the packages of each release: `ninja package-check`.

The packages stay in the build folder, under packages/.
"""

import hashlib
import os
import re
import shutil

import pytest

from tests.package.roots import RELEASES, fresh_root, root_with
from utils.dist import NAME, write_tarball
from utils.runtimes import BUILD, ROOT

PACKAGES = ("libclc-spirv", "libclcspv0", "libclcspv-math0", "libclcspv-dev", "clcspv", "libclc-spirv-mesa")
AS_USER = "setpriv --reuid=nobody --regid=nogroup --clear-groups env HOME=/nonexistent"
ON_MESA = "LP_CL=1 RUSTICL_ENABLE=llvmpipe"
"""With its kernel cache on, which the Mesa package must empty."""
KERNEL = "/usr/share/doc/clcspv/examples/functions.cl"
VOLATILE = ("tmp/", "var/cache/", "var/log/", "var/lib/apt/", "root/.cache/")


@pytest.fixture(scope="module", params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def builder(release):
    """A root with just what debian/control asks for, and the source tarball."""
    root = root_with(release, "build-essential")
    root.run("rm -rf /build && install -d -o nobody /build")
    write_tarball(root.path / "build/source.tar.xz")
    root.run("tar -xf /build/source.tar.xz -C /build && apt-get update -qq")
    root.run(f"apt-get build-dep -qq -y --no-install-recommends /build/{NAME} && apt-get clean")
    return root


def build_packages(builder, folder, settings=""):
    """As a user, with no network."""
    script = (
        f"mkdir -p {folder} && cd {folder} && tar -xf /build/source.tar.xz && cd {NAME} && dpkg-buildpackage -uc -us"
    )
    return builder.run(f"{AS_USER} {settings} sh -ec '{script}'", offline=True)


@pytest.fixture(scope="module")
def log(builder):
    return build_packages(builder, "/build/first")


@pytest.fixture(scope="module")
def debs(release, builder, log):
    folder = BUILD / "packages" / release
    shutil.rmtree(folder, ignore_errors=True)
    shutil.copytree(builder.path / "build/first", folder, ignore=shutil.ignore_patterns(NAME))
    (folder / "build.log").write_text(log)
    # A module as a driver gets it, from the release's own compiler.
    compile_it = f"/usr/bin/clang-1[59] --target=spir64 -O0 -emit-llvm -c /build/{NAME}/examples/functions.cl -o -"
    builder.run(f"{compile_it} | /usr/bin/llvm-spirv-1[59] --spirv-max-version=1.0 - -o /build/kernel.spv")
    shutil.copy(builder.path / "build/kernel.spv", folder)
    return folder


def copy_in(root, debs):
    """Put the packages in /tmp/NAME.deb, and the module beside them."""
    for name in PACKAGES:
        shutil.copy(next(debs.glob(f"{name}_*.deb")), root.path / f"tmp/{name}.deb")
    shutil.copy(debs / "kernel.spv", root.path / "tmp")


def files(*names):
    return " ".join(f"/tmp/{name}.deb" for name in names)


def state(root):
    """Every file, link and folder, dpkg's database among them, but for caches, logs and backups."""
    found = {}
    for folder, folders, names in os.walk(root.path):
        for path in (root.path / folder / name for name in folders + names):
            name, status = str(path.relative_to(root.path)), path.lstat()
            if not f"{name}/".startswith(VOLATILE) and not re.fullmatch(r"var/lib/dpkg/\w+-old", name):
                data = os.readlink(path).encode() if path.is_symlink() else path.read_bytes() if path.is_file() else b""
                found[name] = (status.st_mode, status.st_uid, status.st_gid, hashlib.sha256(data).digest())
    return found


def changes(root, before):
    return sorted({name for name, _ in before.items() ^ state(root).items()})


def test_build_takes_the_distributions_flags_and_runs_tests(builder, debs, log):
    for kind, mark in (("CPPFLAGS", " -c "), ("CFLAGS", " -c "), ("LDFLAGS", " -o bin/"), ("LDFLAGS", " -shared ")):
        flags = builder.run(
            f"cd /build/first/{NAME} && DEB_BUILD_MAINT_OPTIONS=hardening=+all dpkg-buildflags --get {kind}"
        )
        commands = [line for line in log.splitlines() if re.match(r"\[\d+/\d+\] \S*gcc ", line) and mark in line]
        assert commands and [line for line in commands if not set(flags.split()) <= set(line.split())] == []
    assert re.search(r"^[1-9]\d* passed, 0 failed", log, re.M)
    assert re.findall(r"^.*\.[ch]:\d+:\d+: warning: .*", log, re.M) == []


def test_lintian_finds_nothing_unexplained(release, debs):
    linter = root_with(release, "lintian")
    lint = f"{AS_USER} lintian --fail-on error,warning --display-info /srv/*.changes"
    (debs / "lintian.log").write_text(linter.run(lint, lent={debs: "/srv"}, offline=True))


def test_a_build_elsewhere_gives_the_same_bytes(builder, debs):
    folder = "build/second/and/deeper"
    log = build_packages(builder, f"/{folder}", "TZ=Asia/Tokyo LC_ALL=C.UTF-8 'DEB_BUILD_OPTIONS=nocheck parallel=1'")
    assert " passed, " not in log and "ninja -j1 " in log
    made = [*debs.glob("*.deb"), *debs.glob("*.tar.xz")]
    assert len(made) > len(PACKAGES)
    assert [file.name for file in made if file.read_bytes() != (builder.path / folder / file.name).read_bytes()] == []


def test_a_driver_needs_no_llvm(release, debs):
    with fresh_root(release, "driver") as root:
        copy_in(root, debs)
        root.run(f"apt-get install -qq -y --install-recommends {files('libclc-spirv', 'libclcspv0')}")
        root.install(f"{files('libclcspv-math0', 'libclcspv-dev', 'clcspv')} gcc libc6-dev pkgconf")
        assert [name for name in root.packages() if re.search("llvm|clang", name)] == []

        shutil.copy(ROOT / "examples/driver/driver.c", root.path / "tmp")
        root.run("cd /tmp && gcc driver.c $(pkg-config --cflags --libs clcspv) -o driver")
        assert "6 builtins linked in" in root.run("/tmp/driver /tmp/kernel.spv ''")
        root.run("cd /tmp && clcspv link kernel.spv -o linked.spv && spirv-val linked.spv")

        # The multiarch layout can move like any other.
        root.run(f"for file in {files(*PACKAGES)}; do dpkg -x $file /opt; done; rm -r /usr/share/libclc-spirv")
        root.run("/opt/usr/bin/clcspv link /tmp/kernel.spv -o /tmp/linked.spv")
        root.run("sed -i 's|TARGET_DIR \"/generic|\"generic|' /tmp/driver.c")
        root.run("cd /tmp && gcc driver.c -lclcspv -o driver")
        assert "6 builtins" in root.run("LD_LIBRARY_PATH=$(echo /opt/usr/lib/*-*) /tmp/driver /tmp/kernel.spv ''")
        assert root.run("/opt/usr/bin/clcspv run -- printenv OPENCL_LAYERS").startswith("/opt/usr/lib/")


def errors(root, before=""):
    """The largest error of the linked module, and that of the same kernel as Mesa builds it."""
    rows = root.run(f"{ON_MESA} {before} /tmp/compare /tmp/linked.spv {KERNEL}").splitlines()[-6:]
    return [max(float(row.split()[column]) for row in rows) for column in (-2, -1)]


def test_packages_work_and_leave_the_system_as_it_was(release, debs):
    with fresh_root(release, "mesa") as root:
        copy_in(root, debs)
        wanted = root.run(f"dpkg-deb -f {files('clcspv')} Recommends").replace(",", "").strip()
        root.install(f"{wanted} mesa-opencl-icd ocl-icd-opencl-dev gcc libc6-dev libinih-dev")
        before, others = state(root), root.packages()

        root.install(files(*PACKAGES[:-1]))
        assert root.packages() - others == set(PACKAGES[:-1])
        root.run("cd /tmp && gcc /usr/share/doc/clcspv/examples/compare.c -lOpenCL -lm -o compare")
        root.run("clcspv link /tmp/kernel.spv -o /tmp/linked.spv")
        ours, with_libclc = errors(root)
        assert ours < 1 < with_libclc
        root.run(f"clcspv compile {KERNEL} -o /tmp/linked.spv")
        assert errors(root, "clcspv run --") == [ours, ours]

        root.install(files("libclc-spirv-mesa"))
        assert errors(root)[1] < 1
        # Neither an upgrade of libclc nor one of ours undoes it.
        libclc = next(name for name in others if re.fullmatch(r"libclc-\d+", name))
        root.run(f"apt-get install -qq -y --reinstall {libclc} && dpkg -i {files('libclc-spirv-mesa')}")
        on_rusticl = "OCL_ICD_VENDORS=/etc/OpenCL/vendors/rusticl.icd"
        root.run(f"{ON_MESA} {on_rusticl} clcspv-ulp --source --limit ours --type float --width 1 erfc tgamma sinpi")

        root.run("dpkg --remove libclc-spirv-mesa")
        assert errors(root)[1] == with_libclc
        root.run(f"dpkg --purge {' '.join(PACKAGES)}")
        assert changes(root, before) == []

        # The same, when libclc comes second.
        root.run(f"dpkg --remove --force-depends {libclc} && dpkg -i {files('libclc-spirv', 'libclc-spirv-mesa')}")
        root.run(f"apt-get install -qq -y {libclc}")
        root.run(
            "for name in spirv spirv64; do cmp /usr/lib/clc/$name-*.spv /usr/share/libclc-spirv/mesa3d/$name-*; done"
        )
        root.run("dpkg --purge libclc-spirv-mesa libclc-spirv")
        assert changes(root, before) == []

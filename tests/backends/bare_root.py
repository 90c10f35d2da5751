"""The whole GPU bundle in a Debian root that has only lavapipe, which `ninja gpu-bundle-check` runs."""

import re
import tarfile

from test_gpu_bundle import module

from tests.package.roots import root_with
from utils.runtimes import BUILD


def test_the_bundle_needs_only_a_driver(tmp_path):
    with tarfile.open(BUILD / "gpu-bundle.tar.gz") as archive:
        archive.extractall(tmp_path)
    root = root_with("bookworm", "mesa-vulkan-drivers")
    results = root.path / "tmp/results"
    results.unlink(missing_ok=True)
    # The mock computes nearly nothing, so the parts for CUDA show only that their PTX is there.
    script = """
    export LD_LIBRARY_PATH=/mock MOCK_CUDA_IDLE=1
    /bundle/run --vulkan vulkan /tmp/results $(cut -f 1 /bundle/parts.tsv | grep -- - | grep -v -e -all- -e opencl)
    """
    root.run(script, offline=True, lent={tmp_path / "gpu-bundle": "/bundle", BUILD / "tests/mock-cuda": "/mock"})
    parts = re.split(r"\n(?=\S)", module("summary", results, status=1))
    print(*(part[:200] for part in parts), sep="\n")
    for part in parts:
        assert "clcspv-" not in part and re.match(r"\S+ (ended|failed)", part), part[:2000]
        if part.startswith("vulkan-") and not part.startswith("vulkan-own"):
            assert " ended " in part and "digest" not in part, part[:2000]

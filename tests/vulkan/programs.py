"""Run ffmpeg's libplacebo filter and wgpu-py, unmodified, with and without the layer: `ninja vulkan-programs`."""

import subprocess
import time
from pathlib import Path

import numpy as np

from utils.runtimes import CACHE, ROOT, VULKAN_DRIVERS

PROGRAMS = CACHE / "vulkan-programs/bin"
LAYER = ["clcspv", "run", "--verbose", "--"]
# It takes a picture through linear light to another gamut and curve, with a sigmoid, at another size.
FILTER = "libplacebo=w=480:h=360:upscaler=ewa_lanczos:color_primaries=bt2020:color_trc=smpte2084:format=rgba64le"
FFMPEG = [PROGRAMS / "ffmpeg", "-v", "error", "-init_hw_device", "vulkan", "-f", "lavfi", "-i", "testsrc2=s=320x240"]
FFMPEG += ["-vf", FILTER, "-frames:v", "20", "-f", "rawvideo", "-"]


def output_of(name, command):
    start = time.monotonic()
    done = subprocess.run(command, env=VULKAN_DRIVERS[name].environment(), capture_output=True, timeout=600)
    said = done.stderr.decode(errors="replace")
    assert done.returncode == 0 and "clcspv: warning" not in said, said
    assert ("linked a shader" in said) == (command[0] == "clcspv")
    return done.stdout, time.monotonic() - start


def check_wgpu():
    command = [PROGRAMS / "python", Path(__file__).with_name("wgpu_script.py")]
    digests = set()
    for name in VULKAN_DRIVERS:
        (own, _), (ours, digest) = (output_of(name, words)[0].decode().split() for words in (command, LAYER + command))
        print(f"wgpu-py on {name}: largest error {float(own):.3g} ULP alone, {float(ours):.3g} under the layer")
        assert float(ours) < 1
        digests.add(digest)
    assert len(digests) == 1


def check_ffmpeg():
    (own, alone), (ours, layered) = (output_of("lavapipe", words) for words in (FFMPEG, LAYER + FFMPEG))
    own, ours = (np.frombuffer(pixels, np.uint16).astype(int) for pixels in (own, ours))
    print(f"ffmpeg on lavapipe: {alone:.1f} s alone, {layered:.1f} s under the layer; ", end="")
    print(f"{(own != ours).mean():.1%} of 16-bit samples differ, by {abs(own - ours).max()} at most")
    assert own.size == 20 * 480 * 360 * 4 and np.ptp(ours) > 30000 and 0 < abs(own - ours).max() < 256


if __name__ == "__main__":
    subprocess.run([ROOT / "utils/conda-environment", "vulkan-programs", "ffmpeg", "wgpu-py", "numpy"], check=True)
    check_wgpu()
    check_ffmpeg()

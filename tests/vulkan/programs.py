"""Run programs that others wrote, unmodified, alone and under the Vulkan layer: `ninja vulkan-programs`."""

import argparse
import json
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np

from tests.vulkan.tiny_model import TOKENS, write_model
from utils.runtimes import CACHE, NEW_VULKAN, ROOT, VULKAN_DRIVERS

PROGRAMS, LLAMA = CACHE / "vulkan-programs/bin", CACHE / "llama/bin"
LAVAPIPES = {"lavapipe": "lavapipe 26", "debian-lavapipe": "lavapipe 22.3"}
WAYS = {"alone": [], "under the layer": ["clcspv", "run", "--verbose", "--"]}
ALONE, LAYER = WAYS

# It takes a picture through linear light to another gamut and curve, with a sigmoid, at another size.
FILTER = "libplacebo=w=480:h=360:upscaler=ewa_lanczos:color_primaries=bt2020:color_trc=smpte2084:format=rgba64le"
FFMPEG = [PROGRAMS / "ffmpeg", "-v", "error", "-init_hw_device", "vulkan", "-f", "lavfi", "-i", "testsrc2=s=320x240"]
FFMPEG += ["-vf", FILTER, "-frames:v", "20", "-f", "rawvideo", "-"]

# Scenes that compute in their shaders, and that glmark2 can validate.
SCENES = (
    "shading:shading=gouraud",
    "shading:shading=phong",
    "bump:bump-render=height",
    "effect2d:kernel=1,1,1,1,1;1,1,1,1,1;1,1,1,1,1;",
    "conditionals:fragment-steps=5:vertex-steps=0",
    "function:fragment-complexity=medium:fragment-steps=5",
    "loop:fragment-steps=5:fragment-uniform=true:vertex-steps=5",
)


def output_of(driver, way, command, before=(), **variables):
    """Gives the standard output and the seconds. `before` goes in front of `clcspv run`."""
    environment = VULKAN_DRIVERS[driver].environment() | {"MESA_SHADER_CACHE_DISABLE": "true", **variables}
    start = time.monotonic()
    done = subprocess.run([*before, *WAYS[way], *command], env=environment, capture_output=True, timeout=1800)
    said = done.stderr.decode(errors="replace")
    assert done.returncode == 0 and "clcspv: warning" not in said, f"{command[0]} on {driver}, {way}:\n{said[-4000:]}"
    assert ("linked a shader" in said) == (way == LAYER)
    return done.stdout, time.monotonic() - start


def shader_cache(folder):
    """The variables that give Mesa a new, empty cache."""
    return {"MESA_SHADER_CACHE_DISABLE": "false", "MESA_SHADER_CACHE_DIR": tempfile.mkdtemp(dir=folder)}


def ratio(seconds):
    return f"{seconds[LAYER] / seconds[ALONE]:.2f} ({seconds[LAYER]:.3g} s / {seconds[ALONE]:.3g} s)"


def difference(a, b):
    return f"{(a != b).mean():.1%} differ, by {abs(a - b).max():.3g} at most" if (a != b).any() else "all are equal"


def print_agreement(title, outputs):
    """`outputs` has an array for each lavapipe and way."""
    for way in WAYS:
        print(f"{title} on the two lavapipes, {way}: {difference(*(outputs[name, way] for name in LAVAPIPES))}")


def install_from_conda(*words):
    subprocess.run([ROOT / "utils/conda-environment", *words], check=True)


def install_ffmpeg_and_wgpu():
    install_from_conda("vulkan-programs", "ffmpeg", "wgpu-py", "numpy")


def check_wgpu(folder, options):
    install_ffmpeg_and_wgpu()
    command = [PROGRAMS / "python", Path(__file__).with_name("wgpu_script.py")]
    digests = set()
    for name in VULKAN_DRIVERS:
        (own, _), (ours, digest) = (output_of(name, way, command)[0].decode().split() for way in WAYS)
        print(f"wgpu-py on {name}: largest error {float(own):.3g} ULP alone, {float(ours):.3g} under the layer")
        assert float(ours) < 1
        digests.add(digest)
    assert len(digests) == 1


def check_ffmpeg(folder, options):
    install_ffmpeg_and_wgpu()
    samples = {}
    for name, title in LAVAPIPES.items():
        seconds = {}
        for way in WAYS:
            pixels, seconds[way] = output_of(name, way, FFMPEG)
            samples[name, way] = np.frombuffer(pixels, np.uint16).astype(int)
        own, ours = (samples[name, way] for way in WAYS)
        print(f"ffmpeg on {title}: time {ratio(seconds)}; of its 16-bit samples {difference(own, ours)}")
        assert own.size == 20 * 480 * 360 * 4 and np.ptp(ours) > 30000 and 0 < abs(own - ours).max() < 256
    print_agreement("ffmpeg's samples", samples)


def glmark2(driver, way, cache, *options, each=""):
    """`each` is added to every scene's options."""
    variables = {"MESA_LOADER_DRIVER_OVERRIDE": "zink", "LIBGL_ALWAYS_SOFTWARE": "1", **cache}
    # Lavapipe 26 needs a newer libxcb-dri3 than the one that Debian 12's libGL would load first.
    libraries = [f"LD_LIBRARY_PATH={NEW_VULKAN}/lib"] if driver == "lavapipe" else []
    command = ["glmark2", "--off-screen", *options, *(f"--benchmark={scene}{each}" for scene in SCENES)]
    output, seconds = output_of(driver, way, command, ["xvfb-run", "--auto-servernum", "env", *libraries], **variables)
    assert b"zink" in output, output.decode()
    return output.decode(), seconds


def check_glmark2(folder, options):
    """The validation starts with an empty shader cache, and fills it for the timed frames."""
    packages = ("glmark2-x11", "libgl1", "libgl1-mesa-dri", "xvfb", "xauth")
    subprocess.run([ROOT / "utils/install-packages", *packages], check=True)
    for name, title in LAVAPIPES.items():
        first, frames = {}, {}
        for way in WAYS:
            cache = shader_cache(folder)
            verdicts, first[way] = glmark2(name, way, cache, "--validate")
            assert verdicts.count("Validation: Success") == len(SCENES), f"{title}, {way}:\n{verdicts}"
            timed, _ = glmark2(name, way, cache, "--frame-end=finish", each=":duration=1")
            frames[way] = [float(ms) / 1000 for ms in re.findall(r"FrameTime: ([\d.]+) ms", timed)]
            assert len(frames[way]) == len(SCENES), timed
        mean = ratio({way: statistics.geometric_mean(frames[way]) for way in WAYS})
        worst = max(ours / own for own, ours in zip(*frames.values(), strict=True))
        print(f"glmark2 on {title}: {len(SCENES)} scenes valid; first pass {ratio(first)}; ", end="")
        print(f"a later frame {mean}, at worst {worst:.2f}")


def llama(driver, way, model, batch):
    """Gives the seconds of each pass, from an empty shader cache, and the logits that follow a prompt."""
    # Without the first variable, llama.cpp passes over a device that is a CPU.
    variables = {"GGML_VK_VISIBLE_DEVICES": "0", **shader_cache(model.parent)}
    common = ["-m", model, "-ngl", "99", "-t", "1", "-ub", str(batch), "--no-warmup"]
    passes = ["-fa", "0", "-p", "0", "-n", "0", "-pg", f"{max(batch, 8)},8", "-r", "6", "-o", "json"]
    (result,) = json.loads(output_of(driver, way, [LLAMA / "llama-bench", *common, *passes], **variables)[0])
    saved = Path(tempfile.mkdtemp(dir=model.parent))
    saving = ["-fa", "off", "-fit", "off", "-p", "bits", "--save-logits", "--logits-output-dir", saved]
    output_of(driver, way, [LLAMA / "llama-debug", *common, *saving], **variables)
    return [ns / 1e9 for ns in result["samples_ns"]], np.fromfile(saved / f"llamacpp-{model.stem}.bin", np.float32)


def check_llama(folder, options):
    install_from_conda("llama", "llama.cpp")
    model, logits = folder / "tiny.gguf", {}
    write_model(model)
    for name, title in LAVAPIPES.items():
        first, later = {}, {}
        for way in WAYS:
            (first[way], *rest), logits[name, way] = llama(name, way, model, options.batch)
            later[way] = statistics.median(rest)
        own, ours = (logits[name, way] for way in WAYS)
        print(f"llama.cpp on {title}: first pass {ratio(first)}; a later pass {ratio(later)}; ", end="")
        print(f"of its logits {difference(own, ours)}")
        assert own.size == len(TOKENS) and np.ptp(own) > 1 and abs(own - ours).max() < np.ptp(own) / 100
    print_agreement("llama.cpp's logits", logits)


CHECKS = {"wgpu": check_wgpu, "ffmpeg": check_ffmpeg, "glmark2": check_glmark2, "llama": check_llama}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="PROGRAM", help=", ".join(CHECKS))
    batch = "llama.cpp's tokens at a time; more than 1 needs its matrix-matrix shaders, which compile slowly"
    parser.add_argument("--batch", type=int, default=1, help=batch)
    options = parser.parse_args()
    if unknown := set(options.names) - set(CHECKS):
        parser.error(f"{min(unknown)} is none of {', '.join(CHECKS)}")
    if options.batch < 1:
        parser.error("--batch is at least 1")
    for driver in VULKAN_DRIVERS.values():
        if not driver.present:
            parser.error(driver.absence)
    with tempfile.TemporaryDirectory() as folder:
        for name in options.names or CHECKS:
            CHECKS[name](Path(folder), options)


if __name__ == "__main__":
    main()

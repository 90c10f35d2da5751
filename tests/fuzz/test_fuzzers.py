"""A short pass of each fuzz target, and the linker's properties on the seeds."""

import re

from linking import build_on_demand, link, profile, run, validate

from tests.fuzz.campaign import TARGETS, fuzzer
from tests.fuzz.seeds import modules, write_seeds

RUNS = {"profile": 4000, "reader": 20000, "reflection": 20000, "linker": 8000, "joiner": 1500}
OPTIONS = {
    "generic": "correctly_rounded_division = yes\nimage_arguments = yes",
    "cpu": "relaxed_math = yes",
    "nvidia": "software = fma sqrt\ncorrectly_rounded = yes",
    "amdgcn": "native = vloadn vstoren OpDot",
}


def test_a_seeded_pass_finds_nothing(tmp_path):
    build_on_demand("fuzzers")
    for target in TARGETS:
        options = "-seed=1", f"-runs={RUNS[target]}", f"-artifact_prefix={tmp_path}/"
        log = run(*fuzzer(target), *options, write_seeds(target, tmp_path / target)).stderr.decode()
        # A pass that reached nothing new would show that the target turns every change away at the door.
        first, last = (int(re.search(rf"{stage} +cov: (\d+)", log)[1]) for stage in ("INITED", "DONE"))
        assert last > first > 200, target


def test_a_valid_module_links_to_a_valid_one_and_a_second_link_changes_nothing(tmp_path):
    # The translator's debug information is invalid before any link, and the twins are whole only when joined.
    left_out = ("debug", "swapped", "twins")
    valid = {name: validate(module) for name, module in modules().items() if name not in left_out}
    for base, options in OPTIONS.items():
        target = profile(tmp_path, options, base)
        for name, module in valid.items():
            linked = validate(link(module, target))
            assert link(linked, target) == linked, (base, name)

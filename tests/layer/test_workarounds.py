"""A workaround in the layers names its driver's version, and a test that exists."""

import re

from utils.runtimes import ROOT

DRIVER = r"PoCL|Clover|[Rr]usticl|Intel's (?:CPU )?runtime|[Ll]avapipe|Mesa"
SOURCES = sorted((ROOT / "tools/layers").rglob("*.[ch]"))


def comments():
    for path in SOURCES:
        for block in re.findall(r"(?:^ *//.*\n)+", path.read_text(), re.M):
            yield path.relative_to(ROOT), " ".join(block.replace("//", " ").split())


def test_each_comment_on_a_driver_has_its_version_and_its_test():
    tests = "".join(path.read_text() for path in (ROOT / "tests").rglob("*") if path.suffix in (".py", ".c"))
    named = [(path, text) for path, text in comments() if re.search(DRIVER, text)]
    assert len(named) > 12
    for path, text in named:
        files, functions = re.findall(r"\b(?:tests|utils)/[\w/.-]+\w", text), re.findall(r"\btest_\w+", text)
        assert re.search(rf"({DRIVER}) \d", text) and files + functions, f"{path}: {text}"
        assert all((ROOT / file).exists() for file in files), f"{path}: {text}"
        assert all(f"def {name}(" in tests for name in functions), f"{path}: {text}"

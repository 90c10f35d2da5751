"""The manual's links lead somewhere, and its first guide does what it says."""

import re
import shutil
import subprocess

from tests.conftest import need_runtime
from utils.runtimes import BUILD, ROOT

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def test_each_link_has_its_page_and_its_section():
    reached, broken = set(), []
    for page in PAGES:
        for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
            target = (page.parent / path).resolve() if path else page
            reached.add(target)
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)}: {path}#{anchor}")
    assert broken == [] and set(PAGES) - reached == {ROOT / "README.md"}


def test_the_first_guide_leads_to_two_agreeing_traces(tmp_path):
    """Its first step is the set-up that the tests have had."""
    need_runtime("clover"), need_runtime("debian-pocl")
    guide = (ROOT / "docs/identical-results/README.md").read_text()
    (tmp_path / "build").mkdir()
    (tmp_path / "build/bin").symlink_to(BUILD / "bin")
    (tmp_path / "utils").symlink_to(ROOT / "utils")
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    alone, layered, compared = (
        subprocess.run(["sh", "-ec", step], cwd=tmp_path, check=True, capture_output=True, text=True)
        for step in re.findall(r"```sh\n(.*?)```", guide, re.S)[1:]
    )
    digests = [{line.split()[0] for line in done.stdout.splitlines()} for done in (alone, layered)]
    assert [len(each) for each in digests] == [2, 1] and not layered.stderr
    assert f"`{compared.stdout.strip()}`" in guide

"""Each stored proof names the code that ships, and a change of that code is noticed."""

import re
import shutil
import subprocess
import sys
from operator import itemgetter

import pytest

from tests.common.ulp import measure
from tests.conftest import need_runtime
from tests.linking import assemble, disassemble
from utils.plan import ROOT
from utils.suite import proofs, renewing
from utils.suite.proofs import DIGESTS, EXHAUSTIVE, RENEW, SAMPLED, TARGETS, TOOLCHAIN, kinds, survey, wanted_rows
from utils.suite.tables import key_of, read_rows, write_rows

CHANGED = "the code has changed"


@pytest.mark.parametrize("kind", kinds(), ids=lambda kind: kind.name)
def test_every_proof_is_of_the_shipped_code(kind):
    found = survey(kind)
    assert found.wanted
    assert not found.faults(), "\n".join([*found.faults(), f"Renew just these with: {RENEW}"])


@pytest.fixture
def results(tmp_path, monkeypatch):
    """A folder of results in which every row is of this build, whatever its toolchain. No row holds an error."""
    folder = tmp_path / "results"
    folder.mkdir()
    monkeypatch.setattr(proofs, "RESULTS", folder)
    monkeypatch.setattr(proofs, "TOOLCHAIN", wanted_rows(DIGESTS, ["exp"])[0]["toolchain"])
    for kind in (SAMPLED, EXHAUSTIVE):
        write_rows(kind.path, [row | {"verdict": "ok"} for row in wanted_rows(kind)])
    return folder


class Library:
    """generic's library as text, in a copy of the targets that the tools then use."""

    def __init__(self, folder):
        self.file = folder / "generic/spirv64.spv"
        self.text = re.sub(r'.*"clcspv.checksum=.*\n', "", disassemble(self.file.read_bytes(), "--raw-id"))

    def write(self, text):
        assert text != self.text
        self.file.write_bytes(assemble(text))

    def bodies(self):
        return {found[1]: found[0] for found in re.finditer(r"(?ms)^(%\d+) = OpFunction .*?OpFunctionEnd\n", self.text)}

    def exports(self):
        """By builtin and the letter of its first parameter, such as ("exp", "f")."""
        found = re.findall(r'OpDecorate (%\d+) LinkageAttributes "_Z(\d+)(\w+)" Export', self.text)
        return {(name[: int(size)].removeprefix("__clc_"), name[int(size)]): id for id, size, name in found}

    def builtins_using(self, id):
        users, bodies = {id}, self.bodies()
        while more := {f for f, body in bodies.items() if users & set(re.findall(r"%\d+", body))} - users:
            users |= more
        types = {"D": "half", "f": "float", "d": "double"}
        return {(name, types[letter], "generic") for (name, letter), f in self.exports().items() if f in users}


@pytest.fixture
def library(build, results, tmp_path, monkeypatch):
    folder = tmp_path / "targets"
    for target in proofs.TARGETS:
        shutil.copytree(build / "share/libclc-spirv" / target, folder / target)
    monkeypatch.setenv("CLCSPV_TARGET_DIR", str(folder))
    return Library(folder)


def test_one_changed_coefficient_makes_stale_exactly_its_users(library):
    single = re.search(r"(%\d+) = OpTypeFloat 32", library.text)[1]
    constants = dict(re.findall(rf"(%\d+) = OpConstant {single} (\S+)", library.text))
    in_asin = [id for id in re.findall(r"%\d+", library.bodies()[library.exports()["asin", "f"]]) if id in constants]
    coefficient = next(id for id in in_asin if re.fullmatch(r"0\.0[1-9]\d+", constants[id]))
    line = f"{coefficient} = OpConstant {single} "
    library.write(library.text.replace(line + constants[coefficient], f"{line}{float(constants[coefficient]) + 1e-8}"))

    users = library.builtins_using(coefficient)
    assert {("asin", "float", "generic"), ("acos", "float", "generic")} <= users and len(users) < 10
    for kind in (SAMPLED, EXHAUSTIVE):
        assert survey(kind).stale == dict.fromkeys(users, CHANGED)
    assert f"sampled.tsv: asin float generic: {CHANGED}" in survey(SAMPLED).faults()


def test_names_ids_and_the_order_of_declarations_do_not_count(library):
    bodies = list(library.bodies().values())
    head = library.text[: library.text.index(bodies[0])].splitlines(keepends=True)
    scalars = [line for line in head if re.match(r"%\d+ = OpType(Int|Float|Bool)", line)]
    first = head.index(scalars[0])
    constants = [line for line in head if " = OpConstant " in line]
    rest = [line for line in head[first:] if line not in {*scalars, *constants}]
    assert len(constants) > 100
    text = "".join([*head[:first], *reversed(scalars), *reversed(constants), *rest, *reversed(bodies)])
    # The assembler numbers ids as it meets them.
    library.write(re.sub(r'OpName (%\d+) "', r'OpName \1 "renamed', text))
    assert not survey(SAMPLED).stale


def test_a_decoration_on_arithmetic_counts(library):
    total = re.search(r"(%\d+) = OpFAdd", library.bodies()[library.exports()["erf", "d"]])[1]
    library.write(library.text.replace("OpDecorate", f"OpDecorate {total} FPFastMathMode Fast\nOpDecorate", 1))
    assert survey(SAMPLED).stale == {("erf", "double", "generic"): CHANGED}


def test_another_toolchain_is_told_which_proofs_apply(library):
    body = library.bodies()[library.exports()["erf", "d"]]
    text = library.text.replace(body, body.replace("OpFAdd", "OpFSub", 1))
    library.write(re.sub(r'"clcspv.toolchain=.*"', '"clcspv.toolchain=other"', text))
    found = survey(SAMPLED)
    assert list(found.stale) == [("erf", "double", "generic")] and not found.faults()
    write_rows(SAMPLED.path, [row for row in SAMPLED.stored() if key_of(row) != ("exp", "half", "cpu")])
    assert survey(SAMPLED).faults() == ["sampled.tsv: exp half cpu: there is no proof"]

    command = [sys.executable, "-B", "-m", "utils.suite.proof", "renew", "fabs"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1 and f"kept for {TOOLCHAIN}" in done.stderr


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"inputs": str(2**32 - 1)}, "the run is unfinished"),
        ({"verdict": "FAILED"}, "the run failed"),
        ({"conditions": "0"}, "the conditions have changed"),
    ],
)
def test_a_row_of_the_same_code_may_still_prove_nothing(results, change, reason):
    key = ("exp", "float", "cpu")
    write_rows(EXHAUSTIVE.path, [row | change if key_of(row) == key else row for row in EXHAUSTIVE.stored()])
    assert survey(EXHAUSTIVE).faults() == [f"exhaustive.tsv: exp float cpu: {reason}"]


def test_renewing_runs_only_what_is_stale_and_each_code_once(results, capfd):
    need_runtime("intel")
    code = {key_of(row): row["code"] for row in wanted_rows(EXHAUSTIVE)}
    assert code["fabs", "half", "generic"] == code["fabs", "half", "cpu"]
    stored = [row for row in read_rows(ROOT / "results/exhaustive.tsv") if row["function"] in ("fabs", "exp")]
    current = [row | {"code": code[key_of(row)]} for row in stored]
    spoiled = {("fabs", "half", target) for target in TARGETS} | {("exp", "half", "cpu"), ("exp", "half", "intel")}
    write_rows(EXHAUSTIVE.path, [row | {"code": "0"} if key_of(row) in spoiled else row for row in current])

    assert renewing.renew(EXHAUSTIVE, ["fabs", "exp"]) == []
    ran = re.findall(r"(?m)^(\w+) +(half|float) +(\w+) +\d", capfd.readouterr().out)
    assert sorted(ran) == [("exp", "half", "cpu"), ("fabs", "half", "generic")]
    essentials = itemgetter("function", "type", "target", "code", "inputs", "error")
    assert list(map(essentials, EXHAUSTIVE.stored())) == list(map(essentials, current))


FIRST_HEADING = "function\ttype\ttarget\torigin\tcode\tinputs\terror\tverdict\tinput\tresult\tdevice\n"
FIRST_HASH_OF_KERNEL = 0xE9EDF993CD0A5494
"""Release 0.1.0's hash after the words of its kernel for exp in float."""


def test_a_results_file_of_the_first_release_resumes(tmp_path):
    intel = need_runtime("intel")
    file = tmp_path / "results.tsv"
    options = ["--own", "--type=float", "--width=1", "--samples=100", f"--results={file}"]
    measure(intel, *options, "exp")
    (new,) = read_rows(file)

    code = FIRST_HASH_OF_KERNEL
    at_most_3_ulp, defaults, form = [2, 12], [0] * 5, [1, 0]
    for word in [*new["device"].encode(), *at_most_3_ulp, *defaults, *form]:
        code = (code ^ word) * 0x100000001B3 % 2**64
        code ^= code >> 32
    old = dict(list(new.items())[:11]) | {"code": f"{code:016x}", "error": "0.25"}
    other_code = old | {"function": "exp2"}
    file.write_text(FIRST_HEADING + "".join("\t".join(row.values()) + "\n" for row in (old, other_code)))

    for _ in range(2):
        rows = measure(intel, *options, "exp", "exp2")
        assert (rows["exp", "float"]["unchanged"], rows["exp", "float"]["error"]) == (True, 0.25)
        assert rows["exp2", "float"]["error"] != 0.25
    assert [row["conditions"] == "-" for row in read_rows(file)] == [True, False]

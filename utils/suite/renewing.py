"""Renew the stale proofs of a kind, with as few runs as will do."""

import re
from collections import defaultdict
from collections.abc import Sequence

from utils.suite.proofs import IDENTITY, Kind, Survey, objection, survey
from utils.suite.running import run
from utils.suite.tables import Key, Row, key_of, write_rows


def question(kind: Kind, wanted: Row) -> tuple[str, ...]:
    """Rows with the same question have the same answer. half_X and native_X differ only in their random inputs."""
    function = re.sub("^(half|native)_", "", wanted["function"]) if kind.is_exhaustive else wanted["function"]
    return function, wanted["type"], *(wanted.get(column, "") for column in IDENTITY)


def share_answers(found: Survey) -> None:
    """Give each stale row the stored answer to its question, if there is one, and drop the rows that are not wanted."""
    kind, stored = found.kind, found.kind.stored()
    answers = defaultdict(list)
    for row in stored:
        wanted = found.wanted.get(key_of(row))
        if wanted and not objection(row, wanted):
            answers[question(kind, wanted)].append(row)
    copies: dict[Key, list[Row]] = {}
    for key in found.stale:
        if rows := answers.get(question(kind, found.wanted[key])):
            names = {"function": key[0], "target": key[2]}
            copies[key] = [row | names for row in rows if key_of(row) == key_of(rows[0])]
    if copies or found.unwanted:
        kept = [row for row in stored if key_of(row) not in copies and key_of(row) not in found.unwanted]
        write_rows(kind.path, [*kept, *(row for rows in copies.values() for row in rows)])


def runs_for(found: Survey) -> dict[tuple[tuple[str, ...], str], list[str]]:
    """The functions to run, by targets and types. Targets that run together share the work on the exact values."""
    first_to_ask: dict[tuple[str, ...], Key] = {}
    for key in found.stale:
        first_to_ask.setdefault(question(found.kind, found.wanted[key]), key)
    targets = defaultdict(list)
    for function, type_name, target in first_to_ask.values():
        targets[function, type_name].append(target)
    types = defaultdict(list)
    for (function, type_name), names in targets.items():
        types[function, tuple(names)].append(type_name)
    runs = defaultdict(list)
    for (function, together), type_names in types.items():
        runs[together, ",".join(type_names)].append(function)
    return runs


def renew(kind: Kind, names: Sequence[str] = ()) -> list[str]:
    """Returns the faults that remain."""
    share_answers(survey(kind, names))
    for (targets, types), functions in runs_for(survey(kind, names)).items():
        print(f"{kind.path.name}: {' and '.join(targets)} in {types}: {' '.join(functions)}", flush=True)
        run(kind, targets, [f"--type={types}", *functions])
    share_answers(survey(kind, names))
    return survey(kind, names).faults()

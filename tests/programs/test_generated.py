"""A quick share of the campaign: the first generated programs, and a few builtins with constant operands."""

import pytest

from tests.conftest import need_runtime
from tests.programs import campaign
from tests.programs.ways import open_way

# Between them these have a conversion, a rare path, two results, a formula, and narrow and wide integers.
BUILTINS = {
    "float": ("pow(", "fma(", "sin(", "frexp(", "cross(", "max(", "convert_uint_sat_rtp("),
    "half": ("min(",),
    "double": ("mod(",),
}


def faults_of(words, find_faults, cases):
    with open_way(need_runtime(words[0]), *words[1:]) as way:
        ran, faults = campaign.try_all(way, find_faults, cases(way))
    assert ran
    return faults


def name(words):
    return " ".join(word.rpartition("/")[2] for word in words)


@pytest.mark.parametrize("words", campaign.WAYS + campaign.OTHER_WAYS, ids=name)
def test_generated_programs(words):
    """Each way has seeds of its own, so that the share covers more programs."""
    first = 12 * (campaign.WAYS + campaign.OTHER_WAYS).index(words)
    assert not faults_of(words, campaign.program_faults, lambda _: range(first, first + 12))


@pytest.mark.parametrize("words", campaign.BUILTIN_WAYS, ids=name)
def test_builtins_with_constant_operands(words):
    def calls(way):
        return [call for call in campaign.calls_for(way) if call.text.startswith(BUILTINS.get(call.scalar, ()))]

    assert not faults_of(words, lambda way, call: campaign.call_faults(way, call, 7), calls)

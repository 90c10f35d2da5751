"""What the fuzzers have found, each in its smallest form."""

from linking import try_link

from tests.link.modules import calling


def test_a_key_too_far_from_its_equals_sign(tmp_path):
    """The line was split before the sign, and its second part went to a key that had never begun."""
    path = tmp_path / "profile.ini"
    path.write_text(f"[profile]\nbase{' x' * 20000} = cpu\n")
    assert b"profile.ini:2: expected [section] or key = value" in try_link(calling("exp"), path, status=1).stderr

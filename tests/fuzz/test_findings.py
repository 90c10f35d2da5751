"""What the fuzzers have found, each in its smallest form."""

from linking import try_link

from tests.link.modules import calling, kernel


def test_a_key_too_far_from_its_equals_sign(tmp_path):
    """The line was split before the sign, and its second part went to a key that had never begun."""
    path = tmp_path / "profile.ini"
    path.write_text(f"[profile]\nbase{' x' * 20000} = cpu\n")
    assert b"profile.ini:2: expected [section] or key = value" in try_link(calling("exp"), path, status=1).stderr


def test_a_signed_type_is_not_taken_for_the_librarys():
    """The call had the signed type, and the function that it called the unsigned one."""
    body = "%c = OpUndef %char\n%n = OpExtInst %char %std popcount %c\n%y = OpFNegate %float %x"
    module = kernel(body, capabilities="OpCapability Int8", declarations="%char = OpTypeInt 8 1")
    done = try_link(module, status=0)
    assert done.stdout == module and b"popcount on other is left to the driver" in done.stderr

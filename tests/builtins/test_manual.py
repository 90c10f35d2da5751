from utils.library.manual import PAGE, page_text, treatment
from utils.library.targets import read_target


def test_the_page_is_current():
    assert PAGE.read_text() == page_text(), "run `python3 -m utils.library.manual`"


def test_a_cell_follows_the_native_list():
    types = ("half", "float", "double")
    assert treatment(read_target("cpu"), "fma", types) == "driver for float, double"
    assert treatment(read_target("generic"), "fma", types) == "library"

import pytest
from hosting import FORMS, write_cases, write_round_cases


@pytest.fixture(scope="session")
def cases(tmp_path_factory):
    """Folders of inputs: those of the stored digests, ordinary ones, and the round numbers that people write."""
    folder = tmp_path_factory.mktemp("cases")
    folders = {kind: write_cases(folder / kind, kind) for kind in ("digest", "ordinary")}
    return folders | {"round": write_round_cases(folder / "round", FORMS)}

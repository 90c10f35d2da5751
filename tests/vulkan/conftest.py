import pytest


@pytest.fixture(scope="session")
def checked(tmp_path_factory):
    """The variable for a cache that tests share, since the first check of a device takes seconds."""
    return {"CLCSPV_CACHE_DIR": str(tmp_path_factory.mktemp("checked"))}

import pytest
from remote_device import RemoteDevice


@pytest.fixture(scope="session")
def device(runtime):
    with RemoteDevice(runtime) as device:
        yield device

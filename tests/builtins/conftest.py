import pytest
from remote_device import RemoteDevice


@pytest.fixture(scope="session")
def device(runtime):
    device = RemoteDevice(runtime)
    yield device
    device.close()

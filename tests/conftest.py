import os
import threading
import time
from pathlib import Path

import pytest

os.environ["QT_QPA_PLATFORM"] = "offscreen"


@pytest.fixture
def reference_data():
    """A folder of published data sets that may not be redistributed; see docs/architecture.md."""
    folder = os.environ.get("COINNET_REFERENCE_DATA")
    if not folder:
        pytest.skip("COINNET_REFERENCE_DATA is not set")
    return Path(folder)


@pytest.fixture
def sheet(tmp_path):
    """Write text or bytes to a file, and return its path."""

    def write(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(autouse=True)
def no_leaked_threads():
    yield
    deadline = time.monotonic() + 30
    for thread in threading.enumerate():
        if thread.name.startswith("coinnet-"):
            thread.join(max(deadline - time.monotonic(), 0))
            assert not thread.is_alive(), f"{thread.name} is still running"

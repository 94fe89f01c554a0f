import pytest

from tests.files.exporting import awkward_analysis
from tests.support import SIMULATED, analyse


@pytest.fixture
def awkward(sheet):
    return awkward_analysis(sheet)


@pytest.fixture(scope="session")
def weighed():
    """Some of its nodes are too small for their links to have a support."""
    project = analyse(SIMULATED)
    return project.weighed(19)

import pytest

from coinnet_gui.analyses.evidence.evidence_tests import weigh
from tests.files.exporting import awkward_analysis
from tests.support import SIMULATED, analyse


@pytest.fixture
def awkward(sheet):
    return awkward_analysis(sheet)


@pytest.fixture(scope="session")
def weighed():
    """Some of its nodes are too small for their links to have a support."""
    analysis = analyse(SIMULATED)
    analysis.project.evidence = weigh(analysis, 19)
    return analysis

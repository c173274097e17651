from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "fixtures"


@pytest.fixture(scope="session")
def inputs():
    return FIXTURES / "inputs"


@pytest.fixture(scope="session")
def examples():
    return FIXTURES / "formats"


@pytest.fixture(scope="session")
def interchange():
    return FIXTURES / "interchange"


@pytest.fixture(scope="session")
def hazards():
    return FIXTURES / "hazards"

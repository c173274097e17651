import pytest

from corefcore import Resolver, read
from corefcore.analysis.study import Study
from corefcore.support.locations import SAMPLES


@pytest.fixture(scope="session")
def sample_paths():
    return [SAMPLES / f"{name}.json" for name in ("harbour-blast", "toll-protests", "camper-van")]


@pytest.fixture(scope="session")
def samples(sample_paths):
    return read(*sample_paths)


@pytest.fixture(scope="session")
def resolver():
    return Resolver(cache=True)


@pytest.fixture(scope="session")
def study(resolver, samples):
    return Study(resolver, samples)

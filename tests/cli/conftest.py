from tests.analysis.conftest import resolver, sample_paths, samples, study  # noqa: F401

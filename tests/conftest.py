import os
from pathlib import Path

import pytest
from hypothesis import settings

os.environ["DAGSTER_DISABLE_TELEMETRY"] = "1"
settings.register_profile("seeded", derandomize=True, max_examples=50, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_data():
    """The folder of real WebNLG and Wikipedia data."""
    if not (folder := os.environ.get("FACTSCRIBE_TEST_DATA")):
        pytest.skip("FACTSCRIBE_TEST_DATA is not set")
    return Path(folder).resolve()

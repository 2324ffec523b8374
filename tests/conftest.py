import pytest

from benchmarks.harness import DATA


@pytest.fixture(scope="session")
def shared_data():
    if not DATA.is_dir():
        pytest.skip("the optional test data is absent; see CONTRIBUTING.md")
    return DATA

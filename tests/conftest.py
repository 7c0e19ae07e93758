from pathlib import Path

import pytest

CORPUS = Path(__file__).parents[2] / "shared" / "corpus"


@pytest.fixture(scope="session")
def corpus():
    """The folder of reference problems beside the checkout. Tests that need it skip without it."""
    if not CORPUS.is_dir():
        pytest.skip("there is no ../shared/corpus")
    return CORPUS

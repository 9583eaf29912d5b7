from pathlib import Path

import pytest

import spacy_summ

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="session")
def fast():
    return spacy_summ.load("fast")


@pytest.fixture(scope="session")
def sample_news():
    return spacy_summ.read(ROOT / "assets" / "news")


@pytest.fixture(scope="session")
def kettle_reviews():
    return [source for source in spacy_summ.read(ROOT / "assets" / "reviews.csv") if source.id[0] == "k"]


@pytest.fixture(scope="session")
def sample_meeting():
    return (ROOT / "assets" / "meeting.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def shared():
    """Corpora and cases that are kept beside a checkout, never in it."""
    if not (ROOT.parent / "shared").is_dir():
        pytest.skip("no measurement data beside the checkout")
    return ROOT.parent / "shared"

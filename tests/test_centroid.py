"""The equations of Ranggianto et al., and the linear method."""

import tracemalloc

import numpy as np
import pytest
import spacy
from spacy.language import Language
from spacy.tokens import Span

from spacy_summ.encoders.interface import clean
from spacy_summ.papers.ranggianto import weight_grid
from spacy_summ.signals import centroid
from spacy_summ.signals.centroid import centroid_relevance, novelty_scores

TEXT = (
    "Rain fell all night. The river rose fast. The river rose quickly. Schools stayed shut on Monday morning."
)


def at_degrees(*angles):
    return np.array([[np.cos(angle), np.sin(angle)] for angle in np.radians(angles)], dtype="float32")


def summarize(values, *, budget=None, **method):
    """Run the linear method on TEXT with attributes set by hand."""
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_sentences")
    config = {"method": {"@misc": "spacy_summ.Linear.v1", **method}, **(budget or {"sentences": 2})}
    summarizer = nlp.add_pipe("summarizer", config=config)
    doc = nlp(TEXT, disable=["summarizer"])
    for name, column in values.items():
        for sentence, value in zip(doc._.summ_sentences, column, strict=True):
            sentence._.set(name, value)
    return summarizer(doc)


def chosen(doc):
    return [doc._.summ_sentences.index(span) for span in doc._.summary]


def test_cleaning_gives_the_papers_table_1():
    assert clean("The hat is thin,  but completes the outfit.") == "the hat is thin but completes the outfit"
    assert clean("He <b>loved</b> it!! https://example.com/a?b=1") == "he loved it"
    assert clean("It isn't हिन्दी") == "it isnt हिन्दी"


def test_relevance_is_the_cosine_to_the_centroid():
    embeddings = np.array([[6, 0], [0, 8]], dtype="float32")  # the centroid is (3, 4)
    assert centroid_relevance(embeddings) == pytest.approx([0.6, 0.8])
    assert centroid_relevance(embeddings, np.array([2, 0])) == pytest.approx([0.8, 0.4])


def test_novelty_lowers_only_the_less_relevant_of_two_close_sentences():
    novelty = novelty_scores(at_degrees(0, 10, 40), np.array([0.5, 0.9, 0.1]))
    assert novelty == pytest.approx([1 - 0.984808, 1, 1], abs=1e-5)  # cos 10° = 0.9848, cos 30° = 0.866


def test_the_first_of_exact_twins_keeps_its_novelty():
    assert novelty_scores(at_degrees(0, 90, 0, 0), np.array([0.5, 0.1, 0.5, 0.5])).tolist() == [1, 1, 0, 0]


def test_novelty_in_blocks_equals_novelty_at_once(monkeypatch):
    embeddings = np.random.default_rng(0).normal(size=(50, 3))
    relevance = centroid_relevance(embeddings)
    whole = novelty_scores(embeddings, relevance)
    monkeypatch.setattr(centroid, "BLOCK_CELLS", 150)
    assert 0 < (whole < 1).sum() < 50
    assert novelty_scores(embeddings, relevance) == pytest.approx(whole, abs=1e-6)


def test_novelty_never_holds_the_whole_matrix():
    embeddings = np.random.default_rng(0).normal(size=(10_000, 8))
    tracemalloc.start()
    novelty_scores(embeddings, centroid_relevance(embeddings))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10_000**2  # a quarter of the matrix in float32


def test_position_gives_the_papers_example_for_ten_sentences():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_position")
    positions = [span._.summ_position for span in nlp("It rained again. " * 10)._.summ_sentences]
    assert positions == pytest.approx([0.63] + [0.5] * 9, abs=0.005)


@pytest.mark.parametrize(("weights", "expected"), [("news", 0.73), ("reviews", 0.78)])
def test_the_score_is_equation_5(weights, expected):
    signals = {"summ_relevance": 0.8, "summ_novelty": 1.0, "summ_position": 0.9, "summ_keyword": 0.1}
    doc = summarize({name: [value, 0, 0, 0] for name, value in signals.items()}, weights=weights)
    assert doc._.summ_sentences[0]._.summ_score == pytest.approx(expected)


def test_a_users_component_joins_the_score():
    Span.set_extension("mentions_schools", default=None, force=True)

    @Language.component("mark_schools")
    def mark_schools(doc):
        for sentence in doc._.summ_sentences:
            sentence._.mentions_schools = "Schools" in sentence.text
        return doc

    nlp = spacy.blank("en")
    nlp.add_pipe("summ_sentences")
    nlp.add_pipe("mark_schools")
    method = {"@misc": "spacy_summ.Linear.v1", "weights": {"mentions_schools": 1, "summ_position": 0.5}}
    nlp.add_pipe("summarizer", config={"method": method, "sentences": 2})
    assert chosen(nlp(TEXT)) == [3, 0]


def test_a_sentence_that_does_not_fit_is_passed_over():
    doc = summarize({"summ_keyword": [0.1, 1, 0.2, 0.9]}, weights={"summ_keyword": 1}, budget={"words": 9})
    assert chosen(doc) == [1, 2]


def test_mmr_prefers_a_different_sentence_to_a_paraphrase():
    values = {"summ_keyword": [0.1, 1, 0.9, 0.5], "summ_embedding": at_degrees(90, 0, 0, 60)}
    weights = {"summ_keyword": 1}
    assert chosen(summarize(values, weights=weights)) == [1, 2]
    # After sentence 1: 0.6 × 0.1 − 0 = 0.06, 0.6 × 0.9 − 0.4 = 0.14, 0.6 × 0.5 − 0.2 = 0.1.
    assert chosen(summarize(values, weights=weights, mmr=0.6)) == [1, 2]
    # At 0.55: 0.055, 0.045 and 0.05.
    assert chosen(summarize(values, weights=weights, mmr=0.55)) == [1, 0]


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ({"weights": {"summ_postion": 1}}, "'summ_postion' names no sentence attribute"),
        ({"weights": {"summ_keyword": 1}}, "summ_keywords"),
        ({"weights": "news"}, "summ_embeddings"),
        ({"weights": "sport"}, "Unknown weights 'sport'"),
        ({"mmr": 2}, "mmr=2"),
    ],
)
def test_bad_settings_are_named(method, message):
    with pytest.raises(ValueError, match=message):
        summarize({}, **method)


def test_the_papers_rules_give_14_weightings_with_its_two_among_them():
    grid = list(weight_grid())
    assert len(grid) == 14
    assert {(0.4, 0.3, 0.1, 0.2), (0.6, 0.2, 0.1, 0.1)} < set(grid)

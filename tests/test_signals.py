import math

import numpy as np
import pytest
import spacy

import spacy_summ
from spacy_summ.methods.coverage.concepts import Concepts
from spacy_summ.methods.coverage.objective import Objective
from spacy_summ.pipeline.sentences import get_table


def test_position_follows_the_equation_within_each_source(fast):
    ten = " ".join(f"Item {i} is here." for i in range(10))
    doc = fast(spacy_summ.make_doc(fast, [ten, "One more."]))
    expected = [math.exp(-1 / 10 ** (1 / 3)), *[0.5] * 10]
    assert [span._.summ_position for span in doc._.summ_sentences] == pytest.approx(expected)


def test_distribution_matches_a_case_worked_by_hand(fast):
    # Each source has half the distinct terms. "cat": χ² = 0, in 2 of 2. The others: χ² = 1, in 1 of 2.
    doc = fast(spacy_summ.make_doc(fast, ["Cats purr.", "Cats hunt."]))
    expected = (1 + math.log2(1 + math.log2(1.5) / 2)) / 2
    assert [span._.summ_distribution for span in doc._.summ_sentences] == pytest.approx([expected] * 2)


def test_the_kth_use_of_a_concept_is_worth_its_poisson_tail(fast):
    concepts = Concepts(get_table(fast.make_doc("Rain rain.")))
    objective = Objective(concepts, np.array([2.0, 0.5]))
    unigram = (1 - math.exp(-2)) + (1 - 3 * math.exp(-2))
    assert objective.alone[0] == pytest.approx(0.6 * unigram + 1 - math.exp(-0.5), rel=1e-5)


def test_the_summarizer_alone_equals_the_preset(fast, sample_news):
    alone = spacy.blank("en")
    alone.add_pipe("summarizer")
    expected = spacy_summ.summarize(sample_news, nlp=fast).to_dict()
    assert spacy_summ.summarize(sample_news, nlp=alone).to_dict() == expected


def test_an_overridden_signal_changes_the_score(fast, sample_news):
    def last_sentence(position):
        doc = fast(spacy_summ.make_doc(fast, sample_news), disable=["summarizer"])
        doc._.summ_sentences[-1]._.summ_position = position
        return fast.get_pipe("summarizer")(doc)._.summ_sentences[-1]

    low, high = last_sentence(0.5), last_sentence(0.9)
    assert high._.summ_position == 0.9
    assert high._.summ_score != pytest.approx(low._.summ_score)


def test_a_missing_signal_names_its_component():
    nlp = spacy.blank("en")
    nlp.add_pipe("summarizer", config={"method": {"weights": "full"}})
    with pytest.raises(ValueError, match="summ_keywords"):
        nlp("The bridge is closed.")

"""The one judge of repeats and support."""

import numpy as np
import pytest

import spacy_summ
from spacy_summ import summarize
from spacy_summ.pipeline.summarizer import find_summarizer
from spacy_summ.points.judge import Judge

OTHERS = ["Parcels arrive on weekdays before noon.", "Wet paint dries slowly in winter."]


def verdicts(first, second, kind="articles", lang="en"):
    """Whether the second repeats the first, and whether it supports it."""
    nlp = spacy_summ.load(lang=lang)
    summarizer = find_summarizer(nlp)[1]
    task = summarizer.make_task(spacy_summ.make_doc(nlp, [first, second, *OTHERS], kind=kind))
    repeats = Judge(task, summarizer.method.weights).repeats(np.arange(2))[0, 1]
    return repeats, 1 in summarizer.support(task, [0])[0]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("The council approved the harbour plan.", "A harbour plan was approved by the council."),
        ("The flood killed twelve people in the valley.", "In the valley, the flood killed 12 people."),
        (
            "The mill will cut 1,200 jobs, it said on Monday.",
            "The mill will cut 1200 jobs, it said on Friday.",
        ),
        ("Ferries now carry commuters across the bay.", "Boats now carry commuters across the bay."),
    ],
)
def test_a_fact_in_other_words_is_a_repeat_and_support(first, second):
    assert verdicts(first, second) == (True, True)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (
            "The Silver plan includes phone support all week.",
            "The Gold plan includes phone support all week.",
        ),
        ("Ingrid won the coastal race by a length.", "The coastal race was won by Matteo by a length."),
        (
            "The night market reopens on Monday by the pier.",
            "The night market reopens on Friday by the pier.",
        ),
        ("The fire destroyed four houses in the valley.", "The fire destroyed nine houses in the valley."),
        ("The fire destroyed four houses in 2019.", "The fire destroyed 40 houses in 2019."),
        ("The ferry will run during the winter.", "The ferry will not run during the winter."),
        ("House prices rose in the old town.", "House prices fell in the old town."),
    ],
)
@pytest.mark.parametrize("kind", ["articles", "reviews"])
def test_another_name_figure_or_polarity_is_neither(first, second, kind):
    assert verdicts(first, second, kind) == (False, False)


def test_spelled_out_figures_differ_in_other_languages_too():
    fact = "Le feu a détruit {} maisons dans la vallée du fleuve."
    assert verdicts(fact.format("quatre"), fact.format("douze"), lang="fr") == (False, False)
    assert verdicts(fact.format("quatre"), "Hier, " + fact.format("quatre").lower(), lang="fr") == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("first", "second", "same"),
    [
        ("The zipper broke.", "My zipper broke quickly.", True),
        ("The zipper never broke.", "My zipper broke quickly.", False),
        ("I don't love it.", "Love this bag.", False),
        ("The zipper broke.", "The strap is too short.", False),
    ],
)
def test_a_short_opinion_repeats_its_like_but_not_its_opposite(first, second, same):
    assert verdicts(first, second, "reviews")[0] == same


def test_a_sentence_without_the_figure_does_not_support_it():
    event = "when a crane fell across the coast road in Tarn"
    sources = [
        f"Five people were hurt {event}.",
        f"Traffic stopped {event}.",
        f"In all, 5 people were hurt {event}.",
    ]
    row = summarize([*sources, *OTHERS], kind="articles").to_dict()["sentences"]
    [hurt] = [each for each in row if each["text"] == sources[0]]
    assert [other["source"] for other in hurt["support"]] == ["2"]

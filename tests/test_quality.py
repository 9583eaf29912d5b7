"""Floors on a small corpus that was made up for these tests, and is never trained on.

A review set's `points` name each shared point, after its polarity, with a pattern that finds it.
"""

import json
import re
from pathlib import Path

import pytest

from spacy_summ import summarize
from spacy_summ.evaluation.rouge import Rouge

NEWS, REVIEWS = (
    json.loads((Path(__file__).parent / "data" / f"{name}.json").read_text(encoding="utf-8"))
    for name in ("news", "reviews")
)


@pytest.mark.parametrize("item", NEWS, ids=lambda item: item["id"])
def test_a_brief_holds_more_of_the_reference_than_the_leads_do(item):
    rouge = Rouge(words=65, metrics=["rouge1", "rouge2"])
    ours = rouge.score(summarize(item["articles"], words=65).text, [item["reference"]])
    leads = rouge.score(" ".join(text.split(". ")[0] for text in item["articles"]), [item["reference"]])
    assert ours["rouge1"].recall > max(0.65, leads["rouge1"].recall)
    assert ours["rouge2"].recall > 0.5


def test_review_digests_hold_the_shared_complaints_and_most_points():
    carried = [
        name
        for item in REVIEWS
        for text in [summarize(item["reviews"], words=45).text.lower()]
        for name, pattern in item["points"].items()
        if re.search(pattern, text)
    ]
    assert sum(name.startswith("-") for name in carried) >= 3
    assert len(carried) >= 9


def test_several_documents_are_summarized_without_their_reference_lists():
    entries = "Marsh, T. (2019). Harbour silt and dredging costs. Tidal Press.\n\nOke, R. (2021). Silt."
    sources = [
        f"# Report {number}\n\n{body}\n\n# References\n\n{entries}"
        for number, body in enumerate(
            ["Silt has doubled dredging costs in the harbour.", "A new wall would keep the silt out."]
        )
    ]
    assert (
        summarize(sources).text
        == "Silt has doubled dredging costs in the harbour. A new wall would keep the silt out."
    )

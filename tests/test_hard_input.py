import math
from functools import cache

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc

import spacy_summ
from spacy_summ.cli.main import main

HARD = {
    **{f"run of {ord(mark):x}": mark * 100_000 for mark in "!=(😀"},
    "huge token": "It begins. " + "a" * 1_000_000 + " It ends.",
    "identical": "The cat sat on the mat. " * 5000,
    "control": "A\0b is here.\x01 \x1b[0m It goes\x1c on.",
    "blank lines": "One thing." + "\n" * 2000 + "Another thing.",
    "unpunctuated": " ".join(f"w{i * i % 997} and" for i in range(25_000)),
}
LINEAR = {"@misc": "spacy_summ.Linear.v1", "weights": {"summ_position": 1, "summ_distribution": 1}}


@cache
def pipeline(name):
    if name != "linear":
        return spacy_summ.load(name)
    nlp = spacy.blank("en")
    nlp.max_length = 2_000_000
    nlp.add_pipe("summarizer", config={"method": LINEAR})
    return nlp


def check(summary, texts, words):
    result = summary.to_dict()
    assert len(summary.text.split()) <= words
    assert bool(summary.text) == any(text.strip() for text in texts)
    for row in result["sentences"]:
        assert row["text"] == " ".join(texts[int(row["source"])][row["start"] : row["end"]].split())
        assert all(map(math.isfinite, [row["score"], *row["signals"].values()]))
        assert row["source"] not in [other["source"] for other in row["support"]]
    assert len({row["text"] for row in result["sentences"]}) == len(summary)
    assert [" ".join(span.text.split()) for span in summary] == [row["text"] for row in result["sentences"]]


@pytest.mark.parametrize("method", ["fast", "cluster", "linear"])
@pytest.mark.parametrize("name", HARD)
def test_hard_input_gives_a_valid_summary(name, method):
    nlp = pipeline(method)
    check(nlp(spacy_summ.make_doc(nlp, HARD[name], words=100))._.summary, [HARD[name]], 100)


@pytest.mark.parametrize("name", HARD)
def test_the_command_gives_a_summary_or_one_line(name, tmp_path, capsys):
    (tmp_path / "a.txt").write_text(HARD[name], encoding="utf-8")
    status = main(["summarize", str(tmp_path / "a.txt")])
    out, err = capsys.readouterr()
    assert 0 < len(out.split()) <= 101 if status == 0 else name == "control" and err.count("\n") == 1


@pytest.mark.parametrize(("query", "answered"), [("", None), ("  ", None), ("of the", False), ("?", False)])
def test_an_empty_query_gives_the_plain_summary(sample_news, query, answered):
    summary = spacy_summ.summarize(sample_news, query)
    assert summary.answered is answered
    assert "bridge" in summary.text


@pytest.mark.parametrize(
    "bad", [None, b"bytes", 3, {"body": "x"}, "lone \ud83d", {"text": "x", "date": "soon"}]
)
def test_a_bad_source_is_named_by_its_index(bad):
    with pytest.raises((TypeError, ValueError), match="index 1"):
        spacy_summ.summarize(["Fine.", bad])


def test_other_refusals_name_their_cause(fast):
    with pytest.raises(ValueError, match="lone surrogate"):
        fast("lone \ud83d")
    with pytest.raises(ValueError, match="share the id 'a'"):
        spacy_summ.summarize([{"id": "a", "text": "x"}] * 2)
    with pytest.raises(ValueError, match="limit .* is 50,000,000"):
        spacy_summ.make_doc(fast, "a " * 25_000_001)


WORDS = "The bridge closed He said not good I love it but 12 Dr. U.S. Ana: Bo: 雨 é don't"
PIECES = [*WORDS.split(), *'.!?,"()-\n\t\xa0\0', "1.", "\n\n", "\r\n"]
TEXTS = st.one_of(st.text(max_size=40), st.lists(st.sampled_from(PIECES), max_size=60).map(" ".join))
BUDGETS = st.one_of(
    st.fixed_dictionaries({"words": st.integers(1, 40)}),
    st.fixed_dictionaries({"sentences": st.integers(1, 5)}),
    st.fixed_dictionaries({"ratio": st.floats(0.01, 1)}),
)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("method", ["fast", "cluster", "linear"])
@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(texts=st.lists(TEXTS, max_size=4), query=st.none() | TEXTS, budget=BUDGETS)
def test_the_invariants_hold(method, texts, query, budget):
    nlp = pipeline(method)
    doc = nlp(spacy_summ.make_doc(nlp, texts, query=query, **budget))
    total = sum(len(span.text.split()) for span in doc._.summ_sentences)
    check(doc._.summary, texts, budget.get("words", max(1, budget.get("ratio", 1) * total + 1e-6)))
    assert len(doc._.summary) <= budget.get("sentences", math.inf)
    assert Doc(nlp.vocab).from_bytes(doc.to_bytes())._.summary.to_dict() == doc._.summary.to_dict()

import json
from collections import Counter

import numpy as np
import pytest
from rouge_score.rouge_scorer import RougeScorer

from spacy_summ import Source, summarize
from spacy_summ.cli.main import main
from spacy_summ.corpora.corpus import DocumentSet, read_rows, write_rows
from spacy_summ.evaluation.answers import holds_answer
from spacy_summ.evaluation.baselines import baseline_pipeline
from spacy_summ.evaluation.bootstrap import mean_interval, paired_difference
from spacy_summ.evaluation.points import Point, point_counts, point_figures
from spacy_summ.evaluation.rouge import METRICS, Rouge
from spacy_summ.evaluation.spans import span_score


def test_english_rouge_equals_the_reference_implementation():
    summary = "The U.S. ferries were running late, at 3.5 knots.\nPassengers didn't mind the delays."
    reference = "Delayed passengers minded.\nThe ferry's running at 3 knots."
    expected = RougeScorer(list(METRICS), use_stemmer=True).score(reference, summary)
    scores = Rouge().score(summary, [reference.replace("\n", " ")])
    assert {name: tuple(score) for name, score in scores.items()} == {
        n: tuple(s) for n, s in expected.items()
    }


def test_references_are_averaged_unless_the_best_is_asked_for():
    references = ["red fox", "red hen ran off"]
    assert Rouge().score("red fox", references)["rouge1"].recall == (1 + 1 / 4) / 2
    assert Rouge(best="recall").score("red fox", references)["rouge1"].recall == 1


@pytest.mark.parametrize("limit", [{"words": 2}, {"max_bytes": 8}])
def test_a_limit_cuts_the_summary_and_the_references(limit):
    assert Rouge(**limit).score("red\nfox ran", ["red hen ran"])["rouge1"] == (0.5, 0.5, 0.5)


@pytest.mark.parametrize(
    ("lang", "summary", "reference"),
    [
        ("ar", "وصل القطار", "تأخر القطار"),
        ("cs", "Příliš žluťoučký", "příliš žlutý"),
        ("hi", "हिन्दी भाषा", "हिन्दी किताब"),
        ("zh", "北京。", "南京"),
        ("fr", "e\u0301te\u0301 chaud", "été froid"),
    ],
)
def test_any_script_is_scored(lang, summary, reference):
    assert Rouge(lang).score(summary, [reference])["rouge1"] == (0.5, 0.5, 0.5)


def test_an_empty_summary_scores_zero():
    assert set(Rouge().score("", ["A reference."]).values()) == {(0, 0, 0)}


def test_the_interval_matches_the_normal_approximation():
    values = np.random.default_rng(1).normal(40, 5, 400)
    interval = mean_interval(values)
    assert interval.high - interval.low == pytest.approx(2 * 1.96 * values.std() / 20, rel=0.1)
    assert interval == mean_interval(values)


def test_pairing_finds_a_small_steady_lead():
    values = np.random.default_rng(1).normal(40, 5, 50)
    assert paired_difference(values + 0.1, values) == pytest.approx((0.1, 0.1, 0.1))


def test_span_figures_count_words_in_the_marked_paragraphs():
    item = DocumentSet("m", [Source("a b\n\nc d e\n\nf\n\ng h", "s")], ["r"], "q", [(1, 2)])
    summary = {"sentences": [{"source": "s", "start": 0, "end": 6, "text": "a b c"}]}
    assert span_score(summary, item) == (1 / 4, 1 / 3)


def test_point_figures_follow_a_hand_count():
    points = [
        Point("fits", "positive", [(0, 0, 10), (1, 0, 10), (2, 0, 10)]),
        Point("tears", "negative", [(0, 12, 30), (3, 0, 10)]),
    ]
    support = [{"source": "b"}, {"source": "b"}, {"source": "d"}]
    # It holds half of the span of "fits", and less than half of the span of "tears".
    sentence = {"source": "a", "start": 5, "end": 20, "support": support}
    summary = {"sources": [{"id": name} for name in "abcd"], "sentences": [sentence]}
    assert point_figures([point_counts(summary, points)]) == {
        "complaint_rate": 0,
        "point_coverage": 0.5,
        "support_precision": 0.5,
        "support_recall": 0.5,
    }
    assert set(point_figures([Counter()]).values()) == {None}


def baseline(name, sources, query=None, **budget):
    return summarize(sources, query, nlp=baseline_pipeline(name, "en"), **budget).text


def test_lead_takes_from_each_source_in_turn_what_fits():
    sources = ["Ann sang. Ann then sang a much longer song. Ann left.", "Bob ran. Bob fell. Bob rose."]
    assert baseline("lead", sources, words=8) == "Ann sang. Ann left. Bob ran. Bob fell."
    assert baseline("lead", sources, sentences=2) == "Ann sang. Bob ran."


def test_bm25_takes_the_chunk_with_the_rare_query_word():
    sentences = [f"The team discussed item {number}." for number in range(120)]
    sentences[60] = "The team discussed the batteries."
    assert baseline("bm25", " ".join(sentences), "team battery", words=200) == " ".join(sentences[40:80])


def test_lexrank_takes_the_sentence_that_links_the_others():
    text = "Cats chase mice. Dogs bury bones. Cats, dogs and birds play. Birds build nests. Taxes rose."
    assert baseline("lexrank", text, sentences=1) == "Cats, dogs and birds play."


@pytest.fixture
def corpus(tmp_path):
    text = "The ferry was late on Monday.\n\nA storm closed the harbour."
    row = {"documents": [{"id": "s", "text": text}], "references": ["The ferry was late."]}
    write_rows(tmp_path / "duc2004.jsonl", [row | {"id": "a"}, row | {"id": "b"}])
    marked = row | {"id": "a", "query": "storm", "relevant_paragraph_spans": [[1, 1]]}
    write_rows(tmp_path / "mine.jsonl", [marked])
    return tmp_path


def evaluate(folder, name, *options):
    assert main(["evaluate", str(folder / name), "-o", str(folder / "out.json"), *map(str, options)]) == 0
    return json.loads((folder / "out.json").read_text())


def test_a_known_corpus_brings_its_budget_and_measure(corpus, capsys):
    report = evaluate(corpus, "duc2004.jsonl", "--summaries", corpus / "s.jsonl")
    assert (report["settings"]["words"], report["scoring"]["measure"]) == (100, "recall")
    assert report["systems"]["fast"]["rouge1_recall"] == {"mean": 100, "low": 100, "high": 100}
    assert report["differences"]["lead"]["rouge2_recall"]["mean"] == 0
    summary = "The ferry was late on Monday.\nA storm closed the harbour."
    assert read_rows(corpus / "s.jsonl", dict) == [{"id": name, "summary": summary} for name in "ab"]
    assert "recall, cut at 100 words" in capsys.readouterr().out


def test_another_corpus_gets_its_references_length_and_the_figures_its_labels_allow(corpus):
    points = [{"label": "late", "polarity": "negative", "spans": [[0, 0, 18]]}]
    write_rows(corpus / "points.jsonl", [{"id": "a", "points": points}])
    report = evaluate(corpus, "mine.jsonl", "--points", corpus / "points.jsonl")
    assert (report["settings"]["words"], report["scoring"]["measure"]) == (4, "f1")
    assert list(report["systems"]) == ["fast", "lead", "bm25"]
    lead = {figure: value["mean"] for figure, value in report["systems"]["lead"].items()}
    assert (lead["rouge1_f1"], lead["span_recall"], lead["complaint_rate"]) == (100, 0, 100)
    assert "flawed" in lead


def test_summaries_made_elsewhere_are_baselines(corpus, capsys):
    write_rows(corpus / "theirs.jsonl", [{"id": "a", "summary": "A ferry."}])
    report = evaluate(corpus, "duc2004.jsonl", "--baseline", corpus / "theirs.jsonl", "--sets", 1)
    assert report["differences"]["theirs"]["rouge1_recall"]["mean"] == 75
    assert main(["evaluate", str(corpus / "duc2004.jsonl"), "--baseline", str(corpus / "theirs.jsonl")]) == 1
    assert "of the set 'b'" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--baseline", "luhn"], "Unknown baseline 'luhn'"),
        (["--summaries", "mine.jsonl"], "already an input"),
        (["--limit-words", "0"], "out of range"),
    ],
)
def test_bad_options_are_refused(corpus, options, message, capsys, monkeypatch):
    monkeypatch.chdir(corpus)
    assert main(["evaluate", "mine.jsonl", *options]) == 1
    assert message in capsys.readouterr().err


def test_bm25_with_titles_reads_each_sentence_under_its_title():
    sources = [
        {"title": name, "text": f"It opened in {year}."} for name, year in (("Pier", 1901), ("Mill", 1850))
    ]
    assert baseline("bm25-titles", sources, "When did the mill open?", sentences=1) == "It opened in 1850."


@pytest.mark.parametrize(
    ("text", "answer", "held"),
    [
        ("By the Beatles, in 1964.", "Beatles in 1964", True),
        ("In 19645.", "1964", False),
        ("他生于北京市", "北京", True),
    ],
)
def test_an_answer_is_held_as_whole_words(text, answer, held):
    assert holds_answer(text, [answer]) is held


def test_answers_and_evidence_serve_in_place_of_references(tmp_path, capsys):
    row = {
        "id": "a",
        "query": "When did the mill open?",
        "documents": ["Geese nest here. The mill opened in 1850."],
    }
    write_rows(tmp_path / "asked.jsonl", [row | {"answers": ["1850"], "evidence": [[0, 17, 41]]}])
    systems = evaluate(tmp_path, "asked.jsonl", "--sentences", 1)["systems"]
    kept = {name: (row["answer_kept"]["mean"], row["evidence_kept"]["mean"]) for name, row in systems.items()}
    assert kept == {"fast": (100, 100), "lead": (0, 0), "bm25-titles": (100, 100)}
    assert "ROUGE" not in capsys.readouterr().out

    write_rows(tmp_path / "asked.jsonl", [row | {"evidence": [[1, 0, 5]]}])
    assert main(["evaluate", str(tmp_path / "asked.jsonl")]) == 1
    assert "line 1: The evidence [1, 0, 5] lies in no document" in capsys.readouterr().err

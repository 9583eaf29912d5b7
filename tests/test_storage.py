import datetime
import json
import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from spacy.tokens import Doc, DocBin

import spacy_summ
from spacy_summ import api
from spacy_summ.models.regressor import read_weights

STORED = Path(__file__).parent / "stored"


def run_python(*arguments, **environment):
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=os.environ | environment
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize(
    "round_trip",
    [
        lambda doc: Doc(doc.vocab).from_bytes(doc.to_bytes()),
        lambda doc: next(
            DocBin().from_bytes(DocBin(store_user_data=True, docs=[doc]).to_bytes()).get_docs(doc.vocab)
        ),
        lambda doc: pickle.loads(pickle.dumps(doc)),
    ],
)
def test_a_doc_keeps_its_own_summary(fast, kettle_reviews, round_trip):
    doc = fast(spacy_summ.make_doc(fast, kettle_reviews, query="lid", words=30))
    expected = doc._.summary.to_dict()
    fast("Another text comes later.")
    copy = round_trip(doc)
    assert copy._.summary.to_dict() == expected
    assert copy._.summary.sources == kettle_reviews
    assert [span._.summ_score for span in copy._.summary] == [row["score"] for row in expected["sentences"]]
    assert fast(copy)._.summary.to_dict() == expected


def test_a_summary_survives_retokenizing(fast):
    doc = fast("Port Alder closed its bridge. Ferries run instead.")
    with doc.retokenize() as retokenizer:
        retokenizer.merge(doc[0:2])
    assert [span.text for span in doc._.summary] == ["Port Alder closed its bridge.", "Ferries run instead."]


def test_sources_keep_their_fields():
    given = {"text": "A b.", "id": 7, "date": datetime.date(2024, 3, 1), "rating": 4, "tags": [2**70]}
    expected = spacy_summ.Source("A b.", "7", None, "2024-03-01", 4.0, {"tags": [2**70]})
    assert pickle.loads(pickle.dumps(spacy_summ.summarize([given]))).sources == [expected]


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_two_processes_give_the_same_summaries(method, sample_news, tmp_path):
    script = tmp_path / "run.py"
    script.write_text(f"""
import json, multiprocessing, spacy_summ
if __name__ == "__main__":
    multiprocessing.set_start_method({method!r})
    nlp = spacy_summ.load(words=40)
    texts = {[source.text for source in sample_news]!r}
    docs = nlp.pipe([*texts, spacy_summ.make_doc(nlp, texts, query="cost")], n_process=2, batch_size=1)
    print(json.dumps([doc._.summary.to_dict() for doc in docs]))
""")
    texts = [source.text for source in sample_news]
    expected = [spacy_summ.summarize(text, words=40) for text in texts]
    expected.append(spacy_summ.summarize(texts, "cost", words=40))
    seed = "1" if method == "fork" else "2"
    assert json.loads(run_python(script, PYTHONHASHSEED=seed)) == [summary.to_dict() for summary in expected]


def test_a_saved_pipeline_loads_without_our_import_or_its_weights_file(sample_meeting, tmp_path):
    weights = tmp_path / "own.npz"
    weights.write_bytes(read_weights("fast").to_bytes())
    nlp = spacy_summ.load(words=30, config={"components.summarizer.method.weights": str(weights)})
    nlp.to_disk(tmp_path / "saved")
    weights.unlink()
    code = (
        "import spacy, sys; nlp = spacy.load(sys.argv[1]); print(nlp.max_length, nlp(sys.argv[2])._.summary)"
    )
    assert (
        run_python("-c", code, tmp_path / "saved", sample_meeting)
        == f"50000000 {nlp(sample_meeting)._.summary}\n"
    )


def test_format_1_still_opens():
    expected = json.loads((STORED / "summary-1.json").read_text(encoding="utf-8"))
    nlp = spacy_summ.load()
    nlp.get_pipe("summarizer").from_bytes((STORED / "summarizer-1.msgpack").read_bytes())
    [doc] = DocBin().from_disk(STORED / "doc-1.spacy").get_docs(nlp.vocab)
    expected["sentences"] = [
        row | dict.fromkeys(["page", "section", "time"]) for row in expected["sentences"]
    ]
    assert doc._.summary.to_dict() == expected | {"kind": "reviews"}
    assert "lid" in spacy_summ.summarize(doc._.summary.sources, "lid", words=20, nlp=nlp).text


@pytest.mark.parametrize(
    "name",
    ["news", "reviews.csv", "delivery_reviews.csv", "meeting.txt", "call.vtt", "news/2024-03-12-audit.txt"],
)
@pytest.mark.parametrize("query", [None, "What was decided?", "What does it cost?"])
def test_weights_of_format_1_serve_every_kind(name, query):
    nlp = spacy_summ.load(words=40)
    nlp.get_pipe("summarizer").from_bytes((STORED / "summarizer-1.msgpack").read_bytes())
    summary = spacy_summ.summarize(spacy_summ.read(STORED.parents[1] / "assets" / name), query, nlp=nlp)
    assert 5 < len(summary.text.split()) <= 40


def test_format_2_still_opens(sample_news):
    nlp = spacy_summ.load(config={"components.summarizer.method.weights": str(STORED / "weights-2.npz")})
    [doc] = DocBin().from_disk(STORED / "doc-2.spacy").get_docs(nlp.vocab)
    assert doc._.summary.to_dict() == json.loads((STORED / "summary-2.json").read_text(encoding="utf-8"))
    assert {mark.kind for mark in doc._.summary.sources[0].marks} == {"speaker", "time"}
    assert "bridge" in spacy_summ.summarize(sample_news, words=30, nlp=nlp).text


def test_a_later_format_is_refused(fast):
    doc = fast("A text.")
    doc.user_data["spacy_summ"]["version"] = 99
    with pytest.raises(ValueError, match="Upgrade"):
        _ = doc._.summary


def test_another_packages_summary_attribute_is_left_alone():
    Doc.set_extension("summary", default=None, force=True)
    try:
        with pytest.raises(ValueError, match="Another package"):
            spacy.blank("en").add_pipe("summarizer")
    finally:
        Doc.remove_extension("summary")
        spacy_summ.register_extensions()


def test_threads_agree_while_the_pipeline_is_replaced(monkeypatch, sample_news):
    monkeypatch.setattr(api, "_MAX_STRINGS", 300)
    monkeypatch.setattr(api, "_PIPELINES", {})
    jobs = [[*sample_news, " ".join(f"new{job}x{i}" for i in range(60))] for job in range(16)]
    first = spacy_summ.summarize(jobs[0], lang="en").doc.vocab
    with ThreadPoolExecutor(4) as pool:
        summaries = list(pool.map(lambda job: spacy_summ.summarize(job, lang="en"), jobs))
    nlp = spacy_summ.load()
    assert [s.to_dict() for s in summaries] == [spacy_summ.summarize(job, nlp=nlp).to_dict() for job in jobs]
    assert summaries[-1].doc.vocab is not first

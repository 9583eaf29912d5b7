"""Each paper's workflow in project.yml on tiny data, and the first paper's baselines."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
import spacy
from weasel.cli.run import project_run

import spacy_summ
from spacy_summ.corpora.corpus import DocumentSet, write_rows
from spacy_summ.corpora.open_corpora import CONVERTERS
from spacy_summ.papers.baselines import kmeans_over_embeddings, textteaser_scores
from spacy_summ.papers.bertscore import bertscore_f1, mean_bertscores
from spacy_summ.papers.cached_encoder import CachedEncoder
from spacy_summ.pipeline.sentences import get_table

ROOT = Path(__file__).parent.parent
MINILM = "sentence-transformers/all-MiniLM-L6-v2"
REFERENCE = "The ferry sank in the storm."
TEXT = f"{REFERENCE} Divers searched the ferry. The storm closed the port."


@pytest.fixture
def project(tmp_path):
    """A project folder with tiny downloads where its variables expect them."""
    shutil.copy(ROOT / "project.yml", tmp_path)
    shutil.copytree(ROOT / "configs", tmp_path / "configs")
    downloads = tmp_path / "assets" / "downloads"
    for name in CONVERTERS:
        row = {"id": name, "query": "ferry", "documents": [TEXT], "references": [REFERENCE]}
        write_rows(downloads / f"{name}.jsonl", [row])
    files = {}
    for year, names in {2004: ["d30001t"], 2006: ["D0601A", "D0602B"], 2007: ["D0701A"]}.items():
        topics = [f"<topic><num>{name}</num><title>Ferry</title></topic>" for name in names]
        files[f"DUC{year}/topics.sgml"] = "".join(topics)
        for name in names:
            files[f"DUC{year}/docs/{name}/APW19981016.0240"] = f"<DOC><TEXT>{TEXT}</TEXT></DOC>"
            files[f"DUC{year}/models/{name[:-1].upper()}.M.100.T.A"] = REFERENCE
    for name, text in files.items():
        (downloads / "duc" / name).parent.mkdir(parents=True, exist_ok=True)
        (downloads / "duc" / name).write_text(text)
    nlp = spacy.blank("en")
    for word in ("ferry", "storm", "port"):
        nlp.vocab.set_vector(word, np.random.default_rng(len(word)).normal(size=4).astype("float32"))
    nlp.to_disk(tmp_path / "vectors")
    return tmp_path


def run(project, workflow):
    settings = {
        "bert": MINILM,
        "bertscore": f"--bertscore-model {MINILM} --bertscore-layer 6",
        "vectors": "vectors",
        "bilstm_topics": 1,
        "bilstm_steps": 1,
    }
    project_run(project, workflow, overrides={f"vars.{name}": value for name, value in settings.items()})
    return project / "metrics" / "papers" / workflow


def rows(folder, name="table"):
    return json.loads((folder / f"{name}.json").read_text(encoding="utf-8"))


def test_the_centroid_workflow_writes_its_table_grid_and_ablation(project):
    folder = run(project, "centroid")
    table = rows(folder)
    assert [row["System"] for row in table] == ["textteaser", "textrank", "bert-kmeans", "centroid"] * 2
    # All 15 words are taken, and 6 are the reference's.
    assert table[3]["ROUGE-1"] == pytest.approx(100 * 2 * 6 / (15 + 6))
    assert 50 < table[3]["BERTScore"] < 100
    assert (len(rows(folder, "grid")), len(rows(folder, "ablation"))) == (2 * 14, 2 * 3)
    assert all((folder / name).read_bytes().startswith(b"\x89PNG") for name in ("grid.png", "ablation.png"))


def test_the_cluster_workflow_reports_both_picks_in_both_settings(project):
    table = rows(run(project, "cluster"))
    assert [row["Pick"] for row in table] == ["distribution"] * 2 + ["sidekick"] * 2
    assert [row["ROUGE-2"] for row in table] == [100] * 4


def test_the_bilstm_workflow_trains_and_scores_four_networks(project):
    table = rows(run(project, "bilstm"))
    assert [(row["Network"], row["Inputs"], row["ROUGE-2"]) for row in table] == [
        (network, inputs, 100)
        for inputs in ("words", "words and signals")
        for network in ("BiLSTM.v1", "CNNLSTM.v1")
    ]


def test_the_open_workflow_writes_the_pipeline_that_load_names(project):
    with pytest.raises(ValueError, match="spacy project run bilstm-open.*training/bilstm/model-best"):
        spacy_summ.load("bilstm")
    run(project, "bilstm-open")
    summary = spacy_summ.summarize(TEXT, "ferry", preset=project / "training" / "bilstm" / "model-best")
    assert REFERENCE in summary.text


def test_textteaser_by_hand():
    nlp = spacy.blank("en")
    scores = textteaser_scores(get_table(nlp("Rain and wind. Rain.")))
    # Of 4 words, rain is worth 1.5 × 2/4 and wind 1.5 × 1/4. They are 2 apart in the first sentence.
    keywords = 5 * np.array([(0.75 + 0.375) / 3 + 0.75 * 0.375 / 2**2 / (3 * 4), 0.75])
    assert scores == pytest.approx((2 * keywords + 0.5 * np.array([3, 1]) / 20 + np.array([0.05, 0.15])) / 4)


def test_kmeans_takes_the_middle_of_each_group():
    nlp = spacy_summ.load("cluster", sentences=2)
    task = nlp.get_pipe("summarizer").make_task(nlp.make_doc("One. Two. Three. Four. Five. Six."))
    task.signals["summ_embedding"] = np.array([[9, 0], [9, 1], [9, 2], [1, 9], [0, 9], [2, 9]], dtype=float)
    assert kmeans_over_embeddings(task) == [1, 3]


def test_bertscore_is_100_for_the_reference_and_0_for_nothing():
    systems = {"same": [REFERENCE], "empty": [""]}
    scores = mean_bertscores(systems, [DocumentSet("0", [], [REFERENCE] * 2)], model=MINILM, layer=6)
    assert scores == pytest.approx({"same": 100, "empty": 0}, abs=1e-3)


def test_bertscore_reads_a_first_word_as_roberta_reads_a_later_one():
    """By hand, from the pieces that bert-score's published figures rest on, which start with a space."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    name, texts = "FacebookAI/roberta-base", ["Divers searched the ferry.", "Ferries sank."]
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)
    with torch.inference_mode():
        states = [
            model(**tokenizer(f" {text}", return_tensors="pt"), output_hidden_states=True) for text in texts
        ]
    first, second = (torch.nn.functional.normalize(state.hidden_states[2][0]).numpy() for state in states)
    precision, recall = (
        (first @ second.T).max(axis=1)[1:-1].mean(),
        (first @ second.T).max(axis=0)[1:-1].mean(),
    )
    f1 = bertscore_f1(texts[:1], texts[1:], model=name, layer=2)
    assert f1 == pytest.approx([2 * precision * recall / (precision + recall)], abs=1e-5)


def test_cached_embeddings_are_computed_once_for_each_model(tmp_path):
    asked = []

    def encode(texts):
        asked.extend(texts)
        return np.array([[len(text), 1] for text in texts], dtype="float32")

    CachedEncoder(encode, "first", tmp_path / "cache")(["a", "bb"])
    assert CachedEncoder(encode, "first", tmp_path / "cache")(["ccc", "a"]).tolist() == [[3, 1], [1, 1]]
    CachedEncoder(encode, "second", tmp_path / "cache")(["a"])
    assert asked == ["a", "bb", "ccc", "a"]

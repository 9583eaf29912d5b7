"""What weights record, and the static vectors."""

from dataclasses import replace

import numpy as np
import pytest
import spacy

import spacy_summ
from spacy_summ.encoders.onnx_encoder import make_onnx_encoder
from spacy_summ.encoders.static import StaticEncoder, stems_of, words_of
from spacy_summ.models.regressor import read_weights
from spacy_summ.text.arrays import unit_length
from spacy_summ.text.table import hashed
from spacy_summ.training.vectors import choose_words, distil

STATIC = {"@misc": "spacy_summ.StaticEncoder.v1"}


@pytest.mark.parametrize(
    ("regressor", "query"),
    [("concepts", None), ("concepts", "lid"), ("complaint", None), ("same_point", None)],
)
def test_weights_that_read_a_missing_feature_are_refused(regressor, query, kettle_reviews, tmp_path):
    weights = read_weights("fast")
    model = weights.regressors[regressor]
    renamed = replace(model, names=("renamed", *model.names[1:]))
    path = tmp_path / "own.npz"
    path.write_bytes(replace(weights, regressors={**weights.regressors, regressor: renamed}).to_bytes())
    nlp = spacy_summ.load(config={"components.summarizer.method.weights": str(path)})
    with pytest.raises(ValueError, match="does not compute: renamed"):
        spacy_summ.summarize(kettle_reviews, query, words=30, nlp=nlp)


def test_weights_refuse_another_encoder(sample_news):
    pytest.importorskip("yake_rust")
    nlp = spacy_summ.load("full")
    nlp.replace_pipe("summ_embeddings", "summ_embeddings", config={"encoder": STATIC})
    with pytest.raises(ValueError, match=r"all-MiniLM-L6-v2.*'static'"):
        spacy_summ.summarize(sample_news, nlp=nlp)


@pytest.mark.parametrize(
    ("word", "near", "far"),
    [("cost", "price", "colour"), ("doctors", "a physician", "a bridge"), ("film", "movies", "fees")],
)
def test_the_static_vectors_know_synonyms(word, near, far):
    one, close, distant = unit_length(StaticEncoder()([word, near, far]))
    assert one @ close > 0.5 > 0.25 > one @ distant


def test_the_static_encoder_is_registered_for_english_alone():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_embeddings", config={"encoder": STATIC})
    known, unknown = nlp("The price doubled. Zxqv plorfk.")._.summ_sentences
    assert np.any(known._.summ_embedding)
    assert not np.any(unknown._.summ_embedding)
    with pytest.raises(ValueError, match="English"):
        spacy.blank("de").add_pipe("summ_embeddings", config={"encoder": STATIC})


def test_distilled_vectors_point_where_their_teacher_does():
    pytest.importorskip("onnxruntime")
    teacher = make_onnx_encoder("en")
    things, states = ["ferry", "bridge", "kettle", "ticket"], ["late", "closed", "cheap", "noisy", "new"]
    unseen, *seen = [f"Today the {thing} is {state}." for thing in things for state in states]
    words = dict(list(choose_words(seen, teacher).items())[:300])
    vectors = distil(seen, list(words), teacher(seen), teacher(list(words.values())))
    sums = unit_length(
        np.array([vectors.look_up(hashed(stems_of(words_of(s)))).sum(axis=0) for s in [unseen, *seen]])
    )
    nearest = seen[(sums[1:] @ sums[0]).argmax()]
    assert "ferry" in nearest or "late" in nearest
    assert vectors.is_common(hashed(["ferri", "zxqv"])).tolist() == [True, False]


def test_full_estimates_embeddings_only_where_the_encoder_adds_nothing(sample_news, kettle_reviews):
    pytest.importorskip("yake_rust")
    nlp = spacy_summ.load("full")

    def agreement(sources):
        spans = spacy_summ.summarize(sources, nlp=nlp).doc._.summ_sentences
        exact = nlp.get_pipe("summ_embeddings").embed([" ".join(span.text.split()) for span in spans])
        return np.vecdot(
            unit_length(exact), unit_length(np.array([span._.summ_embedding for span in spans]))
        ).mean()

    assert 0.5 < agreement(sample_news) < 0.95
    assert agreement(kettle_reviews) > 0.999

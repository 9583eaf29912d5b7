"""The `summ_embeddings` component and its three encoders, on real models."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
import spacy

import spacy_summ
from spacy_summ.encoders.model_files import REVISIONS, fetch_model_file
from spacy_summ.encoders.onnx_encoder import ENGLISH, MULTILINGUAL, make_onnx_encoder
from spacy_summ.encoders.onnx_model import OnnxModel
from spacy_summ.encoders.transformer_encoder import DEFAULT_MODEL
from spacy_summ.text.arrays import unit_length

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = [
    "The river flooded the old town on Monday, and the bridge was closed.",
    "Schools shut.",
    "Rescue teams reached the stranded families by boat.",
]
TEXT = " ".join(SENTENCES)
LONG = "Z" + " qzx7j9k2vqzx7j9k2v" * 100 + "."  # 101 words, over 1,000 word pieces
ENCODERS = {
    "onnx": {"@misc": "spacy_summ.OnnxEncoder.v1"},
    "transformer": {"@misc": "spacy_summ.TransformerEncoder.v1", "model": MINILM},
}


def pipeline(encoder, nlp=None):
    nlp = nlp or spacy.blank("en")
    nlp.add_pipe("summ_embeddings", config={"encoder": encoder})
    return nlp


def embeddings(doc):
    return np.array([sentence._.summ_embedding for sentence in doc._.summ_sentences])


@pytest.fixture(scope="module")
def reference():
    """The mean of MiniLM's hidden states for each sentence alone, straight from transformers."""
    from transformers import AutoModel, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(MINILM), AutoModel.from_pretrained(MINILM)
    states = [model(**tokenizer(text, return_tensors="pt")).last_hidden_state[0] for text in SENTENCES]
    return np.array([state.mean(dim=0).detach().numpy() for state in states])


@pytest.fixture(scope="module", params=ENCODERS)
def nlp(request):
    return pipeline(ENCODERS[request.param])


def test_transformer_embeddings_match_a_reference_mean_pooling(reference):
    assert embeddings(pipeline(ENCODERS["transformer"])(TEXT)) == pytest.approx(reference, abs=1e-5)


@pytest.mark.parametrize(
    "settings", [{}, {"model": MINILM, "file": "model.safetensors"}], ids=["onnx", "ours"]
)
def test_int8_embeddings_are_close_to_float32(reference, settings):
    vectors = make_onnx_encoder(**settings)(SENTENCES)
    assert (unit_length(vectors) * unit_length(reference)).sum(axis=1).min() > 0.98


def test_other_languages_get_a_multilingual_model():
    nlp = spacy.blank("fr")
    nlp.add_pipe("summ_embeddings")
    text = "Les écoles sont fermées. La rivière a inondé la ville."
    doc = nlp(spacy_summ.make_doc(nlp, text, query="The river flooded the town."))
    cosines = unit_length(embeddings(doc)) @ unit_length(doc.user_data["spacy_summ"]["query_embedding"])
    assert cosines[0] < 0.5 < 0.9 < cosines[1]


def test_a_sentence_past_the_window_disturbs_no_other(nlp):
    vectors = embeddings(nlp(spacy_summ.make_doc(nlp, [SENTENCES[0], LONG, *SENTENCES[1:]])))
    assert np.array_equal(vectors[[0, 2, 3]], embeddings(nlp(TEXT)))
    assert np.linalg.norm(vectors[1]) > 0


def test_embeddings_depend_on_neither_the_query_nor_other_docs_nor_threads(nlp):
    expected = embeddings(nlp(TEXT))
    docs = list(nlp.pipe(["Another text.", spacy_summ.make_doc(nlp, TEXT, query="Who came?")]))[1:]
    with ThreadPoolExecutor(3) as threads:
        docs += threads.map(nlp, [TEXT] * 3)
    assert all(np.array_equal(embeddings(doc), expected) for doc in docs)


def test_the_onnx_encoders_own_threads_change_nothing():
    texts = [f"{'very ' * count}long" for count in range(60)]
    assert np.array_equal(make_onnx_encoder(threads=3)(texts), make_onnx_encoder(threads=1)(texts))


def test_a_used_pipeline_pickles_and_forks(nlp):
    expected = embeddings(nlp(TEXT))
    docs = [pickle.loads(pickle.dumps(nlp))(TEXT), *nlp.pipe([TEXT] * 2, n_process=2, batch_size=1)]
    for doc in docs:
        assert embeddings(doc) == pytest.approx(expected, abs=1e-5)


def test_a_saved_pipeline_holds_its_model(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    loaded = spacy.load(tmp_path, config={"components.summ_embeddings.encoder.model": str(tmp_path / "gone")})
    assert embeddings(loaded(TEXT)) == pytest.approx(embeddings(nlp(TEXT)), abs=1e-6)


def test_only_the_pooled_vectors_stay_on_the_doc(nlp):
    assert len(nlp(TEXT).to_bytes()) < 3 * 384 * 4 + 6000


@pytest.mark.parametrize("text", ["", "!" * 100_000, "a" * 500_000, "\0\x01", "Again. " * 5000], ids=range(5))
def test_hard_input_gets_finite_embeddings(nlp, text):
    doc = nlp(spacy_summ.make_doc(nlp, text))
    assert np.isfinite(embeddings(doc)).all()


def test_a_transformer_in_the_pipeline_is_reused(reference, tmp_path):
    nlp = spacy.blank("en")
    nlp.add_pipe("transformer", config={"model": {"name": MINILM}})
    pipeline({"@misc": "spacy_summ.TransformerEncoder.v1"}, nlp).initialize()
    nlp.to_disk(tmp_path)
    assert sum(path.stat().st_size for path in (tmp_path / "summ_embeddings").iterdir()) < 100
    for doc in (nlp(TEXT), spacy.load(tmp_path)(TEXT)):
        assert embeddings(doc) == pytest.approx(reference, abs=1e-5)
        assert doc._.trf_data is None


def test_a_later_listener_keeps_the_transformers_output():
    nlp = spacy.blank("en")
    nlp.add_pipe("transformer", config={"model": {"name": MINILM}})
    pipeline({"@misc": "spacy_summ.TransformerEncoder.v1"}, nlp)
    listener = {
        "@architectures": "spacy-transformers.TransformerListener.v1",
        "pooling": {"@layers": "reduce_mean.v1"},
    }
    model = {"@architectures": "spacy.Tagger.v2", "tok2vec": listener}
    nlp.add_pipe("tagger", config={"model": model}).add_label("X")
    nlp.initialize()
    assert nlp(TEXT)._.trf_data is not None


def test_an_onnx_model_loads_from_a_folder():
    folder = str(fetch_model_file(*ENGLISH).parents[1])
    assert np.array_equal(make_onnx_encoder()(SENTENCES), make_onnx_encoder(model=folder)(SENTENCES))


def test_languages_share_one_loaded_model():
    french, german = (make_onnx_encoder(lang).model.load() for lang in ("fr", "de"))
    assert french is german


def test_default_models_are_pinned_and_encoders_are_named():
    for model in (ENGLISH[0], MULTILINGUAL[0], DEFAULT_MODEL):
        assert fetch_model_file(model, "config.json").parent.name == REVISIONS[model]
    names = [pipeline(config).get_pipe("summ_embeddings").encoder.name for config in ENCODERS.values()]
    assert names == [ENGLISH[0], MINILM]


WATCHED_START = """
import os, sys

class Watch:
    def find_spec(self, name, path, target):
        if name == "onnxruntime":
            print(os.environ.get("ORT_DISABLE_TELEMETRY"))
            os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # the test itself sends nothing

def refuse_network(event, details):
    if event in ("socket.getaddrinfo", "socket.connect"):
        os._exit(9)

sys.meta_path.insert(0, Watch())
sys.addaudithook(refuse_network)
from spacy_summ.encoders.onnx_encoder import ENGLISH, make_onnx_encoder
from spacy_summ.text.token_counter import TokenCounter

make_onnx_encoder()(["A text."])
print(TokenCounter(ENGLISH[0])("Two words"))
"""


@pytest.mark.parametrize(("users", "seen"), [({}, "1"), ({"ORT_DISABLE_TELEMETRY": "0"}, "0")])
def test_a_cached_model_starts_without_network_or_unasked_telemetry(users, seen):
    make_onnx_encoder().load()
    env = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"} | users
    run = subprocess.run([sys.executable, "-c", WATCHED_START], env=env, capture_output=True, text=True)
    assert (run.returncode, run.stdout.split()) == (0, [seen, "2"]), run.stderr


@pytest.mark.parametrize("window", [513, 10**9])
def test_a_window_past_the_models_limit_is_refused_with_the_limit(window, capfd):
    with pytest.raises(ValueError, match=f"at most 512 word pieces, and `window` is {window}"):
        make_onnx_encoder(window=window)(SENTENCES)
    assert not capfd.readouterr().err


def test_a_quantized_classifier_scores_pairs_as_transformers_does():
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    name = "cross-encoder/ms-marco-MiniLM-L6-v2"
    tokenizer = AutoTokenizer.from_pretrained(name)
    pairs = tokenizer(["How were the families rescued?"] * 3, SENTENCES, padding=True, return_tensors="pt")
    expected = AutoModelForSequenceClassification.from_pretrained(name)(**pairs).logits.detach().numpy()
    arrays = (pairs[key].numpy() for key in ("input_ids", "attention_mask", "token_type_ids"))
    logits = OnnxModel(name, file="model.safetensors", window=512).run(*arrays, output="logits")
    assert logits == pytest.approx(expected, abs=0.5)
    assert logits.argmax() == 2


@pytest.mark.parametrize("encoder", ENCODERS)
@pytest.mark.parametrize("name", ["", "no/such/folder"])
def test_a_missing_model_is_named(encoder, name, tmp_path):
    nlp = pipeline(ENCODERS[encoder] | {"model": str(tmp_path / name)})
    with pytest.raises(OSError, match=tmp_path.name):
        nlp(TEXT)


def test_word_vectors_are_averaged_over_the_words_that_have_one():
    nlp = pipeline({"@misc": "spacy_summ.VectorsEncoder.v1"})
    with pytest.raises(ValueError, match="needs word vectors"):
        nlp("Rivers rise.")
    nlp.vocab.set_vector("rivers", np.array([2, 0], dtype="float32"))
    nlp.vocab.set_vector("rise", np.array([0, 4], dtype="float32"))
    assert embeddings(nlp("Rivers rise fast. Nothing known.")).tolist() == [[1, 2], [0, 0]]


def test_the_centroid_preset_scores_cleaned_text_and_quotes_the_original():
    nlp = spacy_summ.load("centroid", config={"components.summ_embeddings.encoder.model": MINILM})
    doc = nlp(
        spacy_summ.make_doc(nlp, [TEXT, "SCHOOLS <b>shut</b>!!", "Prices rose. Wages fell. Banks closed."])
    )
    assert [sentence._.summ_novelty for sentence in doc._.summ_sentences] == [1, 1, 1, 0, 1, 1, 1]
    assert len(list(doc._.summary)) == 5
    assert doc._.summary.text.startswith(SENTENCES[0])

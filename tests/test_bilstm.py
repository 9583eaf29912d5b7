"""The method of Yuliska and Syaliman: labels, the trainable component and its selection."""

import pickle
from importlib.resources import files

import numpy as np
import pytest
import spacy
from rouge_score.rouge_scorer import RougeScorer
from spacy.training import Example
from spacy.util import load_config_from_str, load_model_from_config
from thinc.api import Adam, fix_random_seed

import spacy_summ
from spacy_summ.corpora.corpus import write_rows
from spacy_summ.pipeline.bilstm import GOLD
from spacy_summ.pipeline.sentences import get_table
from spacy_summ.signals.lexical import shared_bigrams
from spacy_summ.training.labelled_corpus import make_labelled_corpus
from spacy_summ.training.rouge_labels import rouge_recalls, top_labels

ANSWERS = {
    "flood": "The river flooded the town.",
    "vote": "Parliament delayed the budget.",
    "fire": "Flames destroyed the factory.",
    "match": "The striker scored twice.",
}
TEXT = " ".join(ANSWERS.values()) + " It is so."


def untrained(**overrides):
    fix_random_seed(0)
    text = (files("spacy_summ.configs") / "bilstm.cfg").read_text(encoding="utf-8")
    overrides = {f"components.summ_bilstm.{key}": value for key, value in overrides.items()}
    nlp = load_model_from_config(
        load_config_from_str(text, overrides | {"paths.vectors": None}), auto_fill=True
    )
    for token in nlp.make_doc(f"{TEXT} {' '.join(ANSWERS)}".lower()):
        nlp.vocab.set_vector(token.text, np.random.normal(size=8).astype("float32"))
    return nlp


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    """Every set has the same text, so only the query can tell which sentence is wanted."""
    path = tmp_path_factory.mktemp("corpus") / "toy.jsonl"
    rows = [
        {"id": q, "query": q, "documents": [TEXT], "references": [answer]} for q, answer in ANSWERS.items()
    ]
    write_rows(path, rows)
    return str(path)


def train(nlp, corpus, steps=80):
    examples = list(make_labelled_corpus(corpus, sentences=3, share=0.2)(nlp))
    optimizer = nlp.initialize(lambda: examples, sgd=Adam(0.01))
    return [nlp.update(examples, sgd=optimizer)["summ_bilstm"] for _ in range(steps)]


def answers(nlp):
    return {query: spacy_summ.summarize(TEXT, query, sentences=1, nlp=nlp).text for query in ANSWERS}


def scores(doc):
    return [sentence._.summ_bilstm for sentence in doc._.summ_sentences]


@pytest.fixture(scope="module")
def trained(corpus):
    nlp = untrained()
    train(nlp, corpus)
    return nlp


def test_the_four_recalls_by_hand():
    # Unigrams a, b, c of 4; the bigram ab of 3; the subsequence ab; and ab of 6 skip-bigrams.
    assert rouge_recalls(["c a b x"], ["a b c d"], lang="en")[0] == pytest.approx(
        [3 / 4, 1 / 3, 2 / 4, 4 / 10]
    )


def test_a_skip_bigram_spans_at_most_four_words():
    recalls = rouge_recalls(["a 1 2 3 4 b", "a 1 2 3 4 5 b"], ["a b"], lang="en")
    assert recalls[:, 3] == pytest.approx([3 / 3, 2 / 3])


def test_recalls_match_rouge_score():
    random = np.random.default_rng(0)
    texts = [" ".join(random.choice(list("abcdef"), size)) for size in (1, 7, 30, 90, 40)]
    scorer = RougeScorer(["rouge1", "rouge2", "rougeL"])
    expected = [
        [[s.recall for s in scorer.score(ref, text).values()] for ref in texts[3:]] for text in texts[:3]
    ]
    assert rouge_recalls(texts[:3], texts[3:], lang="en")[:, :3] == pytest.approx(np.mean(expected, axis=1))


def test_the_top_tenth_is_labelled_and_at_least_one():
    assert np.flatnonzero(top_labels(np.arange(20.0), 0.1)).tolist() == [18, 19]
    assert top_labels(np.array([0.1, 0.3]), 0.1).tolist() == [0, 1]


@pytest.mark.parametrize(("per_word", "length"), [(False, 44), (True, 3)])
def test_labels_per_word_do_not_favour_the_longest_sentence(per_word, length, tmp_path):
    text = f"The river flooded the town. The river flooded the town quickly {'amid rain ' * 20}."
    write_rows(tmp_path / "set.jsonl", [{"id": 0, "documents": [text], "references": [text[28:62]]}])
    [example] = make_labelled_corpus(str(tmp_path / "set.jsonl"), sentences=2, per_word=per_word)(untrained())
    gold = example.reference.user_data[GOLD]
    assert gold["inputs"].lengths[gold["labels"] == 1].tolist() == [length]


def test_shared_bigrams_by_hand():
    nlp = spacy.blank("en")
    table = get_table(
        spacy_summ.make_doc(nlp, ["Red fox ran. It is so.", "Red fox ran. Red fox hid.", "A red fox."])
    )
    # "red fox" is in three sources and "fox ran" in two. Short sentences count as ten words.
    assert shared_bigrams(table, None) == pytest.approx(np.log([3 * 2, 1, 3 * 2, 3, 3]) / 10)


@pytest.mark.parametrize("network", ["spacy_summ.BiLSTM.v1", "spacy_summ.CNNLSTM.v1"])
def test_it_overfits_a_toy_set_and_reloads(corpus, network, tmp_path):
    nlp = untrained(signals=[], **{"model.@architectures": network})
    vectors = nlp.vocab.vectors.data.copy()
    assert train(nlp, corpus)[-1] < 0.01
    assert answers(nlp) == ANSWERS
    assert np.abs(nlp.get_pipe("summ_bilstm").model.layers[0].get_param("offsets")).max() > 0.01
    assert np.array_equal(nlp.vocab.vectors.data, vectors)
    nlp.to_disk(tmp_path)
    for copy in (spacy_summ.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert answers(copy) == ANSWERS
        assert scores(copy(TEXT)) == pytest.approx(scores(nlp(TEXT)))


def test_evaluation_passes_the_query(trained, corpus):
    examples = list(make_labelled_corpus(corpus)(trained))
    assert [example.predicted._.summ_query for example in examples] == list(ANSWERS)
    assert trained.evaluate(examples)["summ_rouge2"] == 1


def test_the_loss_is_cross_entropy(trained, corpus):
    example = next(make_labelled_corpus(corpus, sentences=5, share=0.2)(trained))
    loss, gradient = trained.get_pipe("summ_bilstm").get_loss([example], np.full((5, 1), np.log(3)))
    assert loss == pytest.approx(-(np.log(0.75) + 4 * np.log(0.25)) / 5)
    assert sorted(gradient.ravel()) == pytest.approx([-0.25 / 5] + [0.75 / 5] * 4)


def test_a_users_override_of_a_signal_counts(trained):
    doc = trained(TEXT, disable=["summ_bilstm", "summarizer"])
    doc._.summ_sentences[3]._.summ_distribution = 50.0
    assert scores(trained.get_pipe("summ_bilstm")(doc)) != pytest.approx(scores(trained(TEXT)))


@pytest.mark.parametrize("text", ["", "It is so.", "!" * 100_000, "The river. " * 5000], ids=range(4))
def test_hard_input_gets_probabilities(trained, text):
    assert all(
        0 <= score <= 1 for score in scores(trained(spacy_summ.make_doc(trained, text, query="of the")))
    )


def test_untrained_weights_never_summarize(tmp_path):
    nlp = untrained()
    with pytest.raises(ValueError, match="spacy project run bilstm-open"):
        nlp(TEXT)
    nlp.initialize()  # what `spacy assemble` does
    nlp.to_disk(tmp_path)
    with pytest.raises(ValueError, match="spacy project run bilstm-open"):
        spacy.load(tmp_path)(TEXT)


def test_other_signals_than_those_trained_on_are_refused(trained, tmp_path):
    trained.to_disk(tmp_path)
    with pytest.raises(ValueError, match="was trained on the signals"):
        spacy.load(tmp_path, config={"components.summ_bilstm.signals": ["length"]})(TEXT)


def test_examples_from_another_reader_are_refused(trained):
    with pytest.raises(ValueError, match="LabelledCorpus"):
        trained.update([Example.from_dict(trained.make_doc(TEXT), {})])


def test_selection_keeps_a_sentence_if_half_its_bigrams_are_new():
    nlp = spacy.blank("en")
    nlp.add_pipe("summ_sentences")
    summarizer = nlp.add_pipe("summarizer", config={"method": {"@misc": "spacy_summ.NewBigrams.v1"}})
    doc = nlp("Red fox ran. Red fox ran far. Red fox hid. Owls slept.", disable=["summarizer"])
    for sentence, score in zip(doc._.summ_sentences, [0.8, 0.7, 0.6, 0.9], strict=True):
        sentence._.summ_bilstm = score
    assert [span.text for span in summarizer(doc)._.summary] == [
        "Owls slept.",
        "Red fox ran.",
        "Red fox hid.",
    ]

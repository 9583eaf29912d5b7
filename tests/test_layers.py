"""The Thinc layers that we wrote: values by hand, finite differences and batch independence."""

import numpy as np
import pytest
from thinc.api import fix_random_seed
from thinc.types import Ragged

from spacy_summ.models.lstm import LSTM, BiLSTM
from spacy_summ.models.sentence_scorer import Pairs, build_bilstm, build_cnn_lstm
from spacy_summ.models.tuned_vectors import TunedVectors, Words

LENGTHS = np.array([3, 1, 5, 2, 4, 2], dtype="int32")
LSTMS = {"forward": lambda: LSTM(3), "reverse": lambda: LSTM(3, reverse=True), "both": lambda: BiLSTM(3)}
NETWORKS = {
    "bilstm": lambda: build_bilstm(width=3, hidden=[7, 5], tuned_words=4),
    "cnn_lstm": lambda: build_cnn_lstm(width=3, filters=6, hidden=[7, 5], tuned_words=4),
}


@pytest.fixture
def random():
    fix_random_seed(0)
    return np.random.default_rng(0)


def floats(random, *shape):
    return random.normal(size=shape).astype("float32")


def make_words(random):
    keys = random.integers(1, 8, LENGTHS.sum()).astype("uint64")
    return Words(keys, floats(random, len(keys), 4), LENGTHS)


def make_pairs(random):
    """Four sentences, then two queries."""
    return Pairs(make_words(random), np.array([0, 1, 1, 0]), floats(random, 4, 2))


def randomized(model, X, random):
    """Layers that start at zero would hide the gradients below them."""
    model.initialize(X=X)
    for node in model.walk():
        for name in node.param_names:
            node.set_param(name, 0.5 * floats(random, *node.get_param(name).shape))
    return model


def check_gradients(model, X, random, input_gradients):
    """Compare every partial derivative of Σ weights × output with its central difference."""
    Y, backprop = model(X, is_train=True)
    is_ragged = isinstance(Y, Ragged)
    weights = floats(random, *(Y.dataXd if is_ragged else Y).shape)
    dX = backprop(Ragged(weights.copy(), Y.lengths) if is_ragged else weights.copy())
    params = [
        (node.get_param(name), node.get_grad(name)) for node in model.walk() for name in node.param_names
    ]

    def loss():
        Y = model.predict(X)
        return ((Y.dataXd if is_ragged else Y).astype(float) * weights).sum()

    for array, gradient in [*params, *input_gradients(dX)]:
        numeric = np.zeros(array.shape)
        for index in np.ndindex(array.shape):
            value = array[index]
            array[index] = value + 1e-3
            numeric[index] = loss()
            array[index] = value - 1e-3
            numeric[index] = (numeric[index] - loss()) / 2e-3
            array[index] = value
        assert np.linalg.norm(numeric) > 0.01
        assert np.linalg.norm(gradient - numeric) < 0.02 * np.linalg.norm(numeric)


@pytest.mark.parametrize("layer", LSTMS)
def test_lstm_gradients_match_finite_differences(random, layer):
    X = Ragged(floats(random, LENGTHS.sum(), 4), LENGTHS)
    model = randomized(LSTMS[layer](), X, random)
    check_gradients(model, X, random, lambda dX: [(X.dataXd, dX.dataXd)])


def test_tuned_vectors_gradients_match_finite_differences(random):
    X = make_words(random)
    check_gradients(randomized(TunedVectors(4), X, random), X, random, lambda dX: [(X.vectors, dX.vectors)])


@pytest.mark.parametrize("network", NETWORKS)
def test_network_gradients_match_finite_differences(random, network):
    X = make_pairs(random)
    model = randomized(NETWORKS[network](), X, random)
    check_gradients(
        model, X, random, lambda dX: [(X.words.vectors, dX.words.vectors), (X.signals, dX.signals)]
    )


def test_lstm_step_by_hand():
    model = LSTM(1, 1).initialize()
    model.set_param("W", np.array([[0, 0, 0, 1]], dtype="float32"))
    model.set_param("U", np.array([[0, 0, 0, 2]], dtype="float32"))
    model.set_param("b", np.zeros(4, dtype="float32"))
    # Every gate is 0.5. c1 = 0.5 tanh(1) = 0.38080, and c2 = 0.5 c1 + 0.5 tanh(2 h1) = 0.36450.
    hidden = model.predict(Ragged(np.array([[1], [0]], dtype="float32"), np.array([2], dtype="int32")))
    assert hidden.dataXd.ravel() == pytest.approx([0.18170, 0.17459], abs=1e-4)


def test_a_reverse_lstm_is_the_forward_one_on_reversed_input(random):
    X = Ragged(floats(random, 5, 4), np.array([5], dtype="int32"))
    model = randomized(LSTM(3), X, random)
    forward = model.predict(Ragged(X.dataXd[::-1].copy(), X.lengths)).dataXd
    model.attrs["reverse"] = True
    assert model.predict(X).dataXd == pytest.approx(forward[::-1], abs=1e-6)


@pytest.mark.parametrize("layer", LSTMS)
def test_lstm_output_does_not_depend_on_the_batch(random, layer):
    X = Ragged(floats(random, LENGTHS.sum(), 4), LENGTHS)
    model = randomized(LSTMS[layer](), X, random)
    alone = np.vstack([model.predict(X[index]).dataXd for index in range(len(LENGTHS))])
    assert model.predict(X).dataXd == pytest.approx(alone, abs=1e-6)


def some_words(words, sequences):
    rows = np.concatenate([np.arange(LENGTHS[:i].sum(), LENGTHS[: i + 1].sum()) for i in sequences])
    return Words(words.keys[rows], words.vectors[rows], LENGTHS[sequences])


def test_tuned_vectors_do_not_depend_on_the_batch(random):
    X = make_words(random)
    model = randomized(TunedVectors(4), X, random)
    alone = np.vstack([model.predict(some_words(X, [index])).dataXd for index in range(len(LENGTHS))])
    assert np.array_equal(model.predict(X).dataXd, alone)


def test_only_the_commonest_words_are_tuned(random):
    X = Words(np.array([9, 5, 9, 2, 99], dtype="uint64"), np.zeros((5, 1), dtype="float32"), np.array([5]))
    model = randomized(TunedVectors(1), X, random)
    assert (model.predict(X).dataXd.ravel() != 0).tolist() == [True, False, True, False, False]


@pytest.mark.parametrize("network", NETWORKS)
def test_a_sentence_score_does_not_depend_on_the_batch(random, network):
    X = make_pairs(random)
    model = randomized(NETWORKS[network](), X, random)
    alone = [
        model.predict(Pairs(some_words(X.words, [i, 4 + query]), np.array([0]), X.signals[[i]])).item()
        for i, query in enumerate(X.query)
    ]
    assert len(set(alone)) == 4
    assert model.predict(X).ravel() == pytest.approx(alone, abs=1e-5)


def test_the_mlp_reads_both_encodings_their_product_and_their_distance(random):
    X = make_pairs(random)
    model = randomized(build_bilstm(width=3, hidden=[]), X, random)
    embed, encode, _, linear = model.layers
    encoded = encode.predict(embed.predict(X.words))
    S, Q = encoded[1], encoded[5]
    inputs = np.concatenate([S, Q, S * Q, abs(S - Q), X.signals[1]])
    assert model.predict(X)[1] == pytest.approx(
        linear.get_param("W") @ inputs + linear.get_param("b"), abs=1e-5
    )

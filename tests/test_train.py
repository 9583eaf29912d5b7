import json
import random

import numpy as np
import pytest
import spacy

from spacy_summ import summarize
from spacy_summ.cli.main import main
from spacy_summ.models.regressor import Weights
from spacy_summ.training.fit import Rows, fit


def article(choose):
    words = ["".join(choose.choices("bdgklmaeiou", k=6)) for _ in range(80)]
    return [" ".join(words[at : at + 10]).capitalize() + "." for at in range(0, 80, 10)]


def test_training_learns_a_users_own_taste_and_is_seeded(tmp_path):
    choose = random.Random(0)
    sets = [article(choose) for _ in range(30)]
    lines = [{"id": i, "documents": [" ".join(s)], "references": [s[-1]]} for i, s in enumerate(sets)]
    corpus = tmp_path / "endings.jsonl"
    corpus.write_text("".join(json.dumps(line) + "\n" for line in lines))
    train = ["train", str(corpus), "--lang", "en", "-o"]
    assert main([*train, str(tmp_path / "a.npz"), "--pipeline", str(tmp_path / "saved")]) == 0
    assert main([*train, str(tmp_path / "b.npz")]) == 0
    assert (tmp_path / "a.npz").read_bytes() == (tmp_path / "b.npz").read_bytes()

    nlp, unseen = spacy.load(tmp_path / "saved", config={"components.summarizer.words": 10}), article(choose)
    assert nlp(" ".join(unseen))._.summary.text == unseen[-1]


@pytest.mark.parametrize("loss", ["poisson", "logistic"])
def test_fit_recovers_known_coefficients(loss):
    draw = np.random.default_rng(0)
    x = draw.uniform(10, 14, 40_000)
    odds = np.exp(0.5 * x - 6.5)
    y = draw.poisson(odds) if loss == "poisson" else draw.random(len(x)) < odds / (1 + odds)
    model = fit([Rows.of({"x": x}, y)], loss=loss, hidden=(), steps=1500, decay=0, seed=0)
    model = Weights.from_bytes(Weights((), {"m": model}).to_bytes()).regressors["m"]
    # 99 is past the training range, and is held at its end.
    assert model({"x": np.array([11.0, 13.0, 99.0])}, 3) == pytest.approx([-1, 0, 0.5], abs=0.06)


def test_training_learns_where_a_users_answers_stand(tmp_path):
    """Here the answer is the sentence after the one that matches."""
    choose = random.Random(0)
    sets = [(article(choose), choose.randrange(7)) for _ in range(41)]
    lines = [
        {"id": i, "documents": [" ".join(s)], "query": f"What is {s[at][:27]}?", "answers": [s[at + 1]]}
        for i, (s, at) in enumerate(sets)
    ]
    corpus = tmp_path / "asked.jsonl"
    corpus.write_text("".join(json.dumps(line) + "\n" for line in lines[1:]))
    options = ["--lang", "en", "--answers-only", "-o", tmp_path / "a.npz", "--pipeline", tmp_path / "saved"]
    with pytest.warns(UserWarning, match="40 questions are few"):
        assert main(["train", str(corpus), *map(str, options)]) == 0
    assert Weights.from_bytes((tmp_path / "a.npz").read_bytes()).regressors.keys() == {"answer", "answered"}

    unseen = lines[0]
    summary = summarize(unseen["documents"], unseen["query"], sentences=1, preset=tmp_path / "saved")
    assert [summary.text] == unseen["answers"]

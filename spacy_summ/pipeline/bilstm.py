"""The `summ_bilstm` component."""

from collections.abc import Callable, Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from thinc.api import Model, Optimizer, set_dropout_rate, to_numpy

from ..encoders.vectors_encoder import require_vectors
from ..models.sentence_scorer import Pairs
from ..models.tuned_vectors import Words
from ..signals.lexical import LEXICAL_SIGNALS
from ..text.arrays import ranges
from ..text.tokenizer import tokenize
from ..text.tokens import STOP, WORD, read_tokens
from .extensions import attach, register_extensions
from .sentences import get_table
from .signals import read_signal

GOLD = "spacy_summ.gold"  # where an example's reference Doc holds `inputs` and `labels`, or `references`
_BLOCK = 1000  # sentences scored at a time
_NO_WORD = np.zeros(1, dtype=np.uint64)


class Inputs(NamedTuple):
    """What the network reads of one Doc: lower-cased words other than stop words, as hashes."""

    keys: np.ndarray
    lengths: np.ndarray
    query: np.ndarray
    signals: np.ndarray

    def take(self, rows: np.ndarray) -> "Inputs":
        starts = self.lengths.cumsum() - self.lengths
        keys = self.keys[ranges(starts[rows], self.lengths[rows])]
        return Inputs(keys, self.lengths[rows], self.query, self.signals[rows])


class SentenceClassifier(TrainablePipe):
    """Sets `summ_bilstm` on every sentence: the probability that it belongs in the summary."""

    def __init__(self, nlp: Language, model: Model, name: str, *, signals: Sequence[str]) -> None:
        register_extensions()
        self.nlp = nlp
        self.vocab = nlp.vocab
        self.model = model
        self.name = name
        self.signals = list(signals)
        self.cfg: dict[str, Any] = {"version": 1, "updates": 0, "signals": self.signals}

    def __reduce__(self) -> tuple[Any, ...]:
        # The pipeline refers back to this component, so it cannot be a constructor's argument.
        state = {"vocab": self.vocab, "model": self.model, "name": self.name, "cfg": self.cfg}
        return _blank, (), (vars(self), state)

    def __setstate__(self, state: tuple[dict[str, Any], dict[str, Any]]) -> None:
        for name, value in (state[0] | state[1]).items():
            setattr(self, name, value)

    def read_inputs(self, doc: Doc) -> Inputs:
        table = get_table(doc)
        content = table.flags & STOP == 0
        lengths = np.bincount(table.sentence[content], minlength=len(table))
        keys = table.tokens.lower[table.token[content]]
        keys = np.insert(keys, lengths.cumsum()[lengths == 0], _NO_WORD)
        asked = read_tokens(tokenize(self.nlp, doc._.summ_query or ""))
        query_keys = asked.lower[asked.flags & (WORD | STOP) == WORD]
        signals = np.zeros((len(table), len(self.signals)), dtype=np.float32)
        for column, name in enumerate(self.signals if len(table) else []):
            lexical = LEXICAL_SIGNALS.get(name)
            values = lexical(table, table.query(asked)) if lexical else read_signal(doc, table, name)
            if values.ndim != 1:
                raise ValueError(f"The signal {name!r} is a vector. Name attributes that are numbers.")
            # Labels are relative to the set, so the inputs are too.
            signals[:, column] = (values - values.mean()) / max(values.std(), 1e-6)
        return Inputs(keys, np.maximum(lengths, 1), query_keys if len(query_keys) else _NO_WORD, signals)

    def predict(self, docs: Iterable[Doc]) -> list[np.ndarray]:
        self._check_trained()
        scores = []
        for inputs in map(self.read_inputs, docs):
            count = len(inputs.lengths)
            blocks = [np.arange(start, min(start + _BLOCK, count)) for start in range(0, count, _BLOCK)]
            logits = [to_numpy(self.model.predict(self._pairs([inputs.take(rows)])))[:, 0] for rows in blocks]
            scores.append(np.exp(-np.logaddexp(0, -np.concatenate([np.zeros(0), *logits]))))
        return scores

    def set_annotations(self, docs: Iterable[Doc], scores: Iterable[np.ndarray]) -> None:
        for doc, values in zip(docs, scores, strict=True):
            attach(doc, get_table(doc), "summ_bilstm", values)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        if examples := list(examples):
            set_dropout_rate(self.model, drop)
            logits, backprop = self.model.begin_update(self._pairs(_gold(examples, "inputs")))
            loss, gradient = self.get_loss(examples, logits)
            backprop(gradient)
            if sgd:
                self.finish_update(sgd)
            losses[self.name] += loss
            self.cfg["updates"] += 1
        return losses

    def get_loss(self, examples: Iterable[Example], scores: Any) -> tuple[float, Any]:
        """Mean binary cross-entropy, and its gradient with respect to the logits."""
        xp = self.model.ops.xp
        labels = xp.asarray(np.concatenate(_gold(examples, "labels"))[:, None])
        softplus = xp.logaddexp(0, scores)
        return float((softplus - labels * scores).mean()), (xp.exp(scores - softplus) - labels) / len(labels)

    def initialize(
        self, get_examples: Callable[[], Iterable[Example]], *, nlp: Language | None = None
    ) -> None:
        require_vectors(self.vocab, repr(self.name))
        # Without a corpus, spaCy passes one example of its own.
        examples = [example for example in get_examples() if GOLD in example.reference.user_data]
        sample = _gold(examples, "inputs")
        keys = np.concatenate(
            [_NO_WORD, *(part for inputs in sample for part in (inputs.keys, inputs.query))]
        )
        words = Words(keys, self._vectors(_NO_WORD), np.array([len(keys)]))
        self.model.initialize(X=Pairs(words, np.zeros(1, dtype=int), np.zeros((1, len(self.signals)))))
        self.cfg.update(updates=0, signals=self.signals)

    def score(self, examples: Iterable[Example], **kwargs: Any) -> dict[str, float]:
        """The mean ROUGE recall of the pipeline's summaries."""
        from ..evaluation.rouge import Rouge

        rouge = Rouge(self.vocab.lang, metrics=["rouge1", "rouge2"])
        rows = [
            rouge.score(example.predicted._.summary.text, references)
            for example in examples
            if (references := example.reference.user_data.get(GOLD, {}).get("references"))
            and example.predicted._.summary is not None
        ]
        return {f"summ_{name}": fmean(row[name].recall for row in rows) for name in rouge.metrics if rows}

    def _check_trained(self) -> None:
        if not self.cfg["updates"]:
            raise ValueError(
                f"{self.name!r} is untrained, and its scores would be random. Train it with "
                "`spacy project run bilstm-open`, then load training/bilstm/model-best."
            )
        if self.cfg["signals"] != self.signals:
            raise ValueError(
                f"{self.name!r} was trained on the signals {self.cfg['signals']}, not {self.signals}. "
                "Restore the setting, or train it again."
            )

    def _pairs(self, batch: Sequence[Inputs]) -> Pairs:
        keys = np.concatenate([inputs.keys for inputs in batch] + [inputs.query for inputs in batch])
        lengths = np.concatenate(
            [*(inputs.lengths for inputs in batch), [len(inputs.query) for inputs in batch]]
        )
        query = np.arange(len(batch)).repeat([len(inputs.lengths) for inputs in batch])
        signals = np.concatenate([inputs.signals for inputs in batch])
        return Pairs(Words(keys, self._vectors(keys), lengths), query, signals)

    def _vectors(self, keys: np.ndarray) -> np.ndarray:
        """A word without a vector gets zeros."""
        vectors = self.vocab.vectors
        if vectors.mode == "floret":
            raise ValueError(f"{self.name!r} cannot read floret vectors. Use a table of whole words.")
        rows = np.array([vectors.key2row.get(key, -1) for key in keys.tolist()])
        found = vectors.data[rows]
        found[rows < 0] = 0
        return found


def _blank() -> SentenceClassifier:
    return SentenceClassifier.__new__(SentenceClassifier)


def _gold(examples: Iterable[Example], name: str) -> list[Any]:
    try:
        return [example.reference.user_data[GOLD][name] for example in examples]
    except KeyError:
        raise ValueError(
            "These examples have no sentence labels. Read them with spacy_summ.LabelledCorpus.v1, "
            "and set its `sentences`."
        ) from None

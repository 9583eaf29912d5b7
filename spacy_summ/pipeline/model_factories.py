"""Factories of the components that need a model or an extra.

Every spaCy pipeline imports this module, so each factory imports its component when it is called.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory(
    "summ_embeddings",
    assigns=["span._.summ_embedding", "span._.summ_relevance", "span._.summ_novelty"],
    default_config={"encoder": None, "clean": False, "novelty_threshold": 0.95, "estimate": False},
)
def make_embeddings(
    nlp: Language,
    name: str,
    encoder: Any,
    clean: bool,
    novelty_threshold: float | None,
    estimate: bool,
) -> Callable[[Doc], Doc]:
    from ..encoders.onnx_encoder import make_onnx_encoder
    from .embeddings import Embeddings

    encoder = make_onnx_encoder(nlp.lang or "xx") if encoder is None else encoder
    _check_function(encoder, "encoder", "spacy_summ.OnnxEncoder.v1")
    return Embeddings(
        nlp, name, encoder=encoder, clean=clean, novelty_threshold=novelty_threshold, estimate=estimate
    )


@Language.factory(
    "summ_keywords",
    assigns=["span._.summ_keyword", "doc._.summ_keywords"],
    default_config={"extractor": {"@misc": "spacy_summ.YakeRust.v1"}},
)
def make_keywords(nlp: Language, name: str, extractor: Any) -> Callable[[Doc], Doc]:
    from .keywords import Keywords

    _check_function(extractor, "extractor", "spacy_summ.YakeRust.v1")
    return Keywords(extractor, stop_words=frozenset(nlp.Defaults.stop_words))


@Language.factory(
    "summ_bilstm",
    assigns=["span._.summ_bilstm"],
    default_config={"model": {"@architectures": "spacy_summ.BiLSTM.v1"}, "signals": []},
    default_score_weights={"summ_rouge1": 0.0, "summ_rouge2": 1.0},
)
def make_bilstm(nlp: Language, name: str, model: Any, signals: list[str]) -> Callable[[Doc], Doc]:
    from .bilstm import SentenceClassifier

    return SentenceClassifier(nlp, model, name, signals=signals)


@Language.factory("summ_points", assigns=["doc._.summ_points"], default_config={"top": 10, "by": None})
def make_points(nlp: Language, name: str, top: int, by: str | None) -> Callable[[Doc], Doc]:
    from .points_component import PointFinder

    return PointFinder(nlp, top=top, by=by)


def _check_function(value: object, setting: str, example: str) -> None:
    if not callable(value):
        raise ValueError(
            f"The setting {setting!r} is {value!r}. "
            f'Name a registered function, as in {{"@misc": "{example}"}}.'
        )

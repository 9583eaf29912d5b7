"""Factories of the components that need no model.

Every spaCy pipeline imports this module, so each factory imports its component when it is called.
"""

from collections.abc import Callable
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc


@Language.factory("summ_sentences", assigns=["doc._.summ_sentences", "token.is_sent_start"])
def make_sentences(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    from .sentences import Sentences

    return Sentences()


@Language.factory("summ_position", assigns=["span._.summ_position"])
def make_position(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    from .signals import Signal

    return Signal("summ_position")


@Language.factory("summ_distribution", assigns=["span._.summ_distribution"])
def make_distribution(nlp: Language, name: str) -> Callable[[Doc], Doc]:
    from .signals import Signal

    return Signal("summ_distribution")


@Language.factory(
    "summarizer",
    assigns=["doc._.summary", "span._.summ_score"],
    default_config={
        "method": {"@misc": "spacy_summ.Coverage.v1"},
        "support": {"@misc": "spacy_summ.Support.v1"},
        "kind": None,
        "words": None,
        "sentences": None,
        "ratio": None,
        "tokens": None,
        "count_tokens": None,
        "reranker": None,
    },
)
def make_summarizer(
    nlp: Language,
    name: str,
    method: Any,
    support: Any,
    kind: str | None,
    words: int | None,
    sentences: int | None,
    ratio: float | None,
    tokens: int | None,
    count_tokens: Any,
    reranker: Any,
) -> Callable[[Doc], Doc]:
    from ..kinds import check_kind
    from ..text.budget import choose_budget
    from .summarizer import Summarizer

    optional = {"count_tokens": count_tokens, "reranker": reranker}
    for setting, value in {"method": method, "support": support, **optional}.items():
        if not callable(value) and (value is not None or setting not in optional):
            raise ValueError(
                f"The summarizer's setting {setting!r} is {value!r}. "
                'Name a registered function, as in {"@misc": "spacy_summ.Coverage.v1"}.'
            )
    check_kind(kind)
    budget = choose_budget(words=words, sentences=sentences, ratio=ratio, tokens=tokens)
    return Summarizer(
        nlp,
        method=method,
        support=support,
        kind=kind,
        budget=budget,
        count_tokens=count_tokens,
        reranker=reranker,
    )

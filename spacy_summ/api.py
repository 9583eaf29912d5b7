"""`load`, `summarize` and `find_points`."""

import gc
import re
import threading
from collections.abc import Callable, Mapping
from importlib.resources import files
from pathlib import Path
from typing import Any

import spacy
from spacy.language import Language
from spacy.util import dict_to_dot, get_lang_class, is_package, load_config_from_str, load_model_from_config

from .configs import PRESETS
from .pipeline.make_doc import make_doc
from .pipeline.points import Points
from .pipeline.summarizer import find_summarizer
from .pipeline.summary import Summary
from .source import Source, Sources, as_sources
from .text.budget import choose_budget

# A vocabulary never shrinks, so a cached pipeline is replaced once it holds this many strings.
_MAX_STRINGS = 100_000
_MAX_PIPELINES = 8
_PIPELINES: dict[tuple[str, str | None, int], tuple[Language, int]] = {}
_LOADING = threading.Lock()
_OUR_FACTORY = re.compile("summ_|summarizer$")


def load(
    preset: str | Path = "fast",
    *,
    lang: str | None = None,
    kind: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    config: Mapping[str, Any] | None = None,
) -> Language:
    """Build a preset (in English unless `lang` is given), or load a saved or installed pipeline.

    A kind or a budget becomes the pipeline's default. `config` overrides settings, as in `spacy.load`.
    """
    units: dict[str, Any] = {"words": words, "sentences": sentences, "ratio": ratio, "tokens": tokens}
    budget = choose_budget(**units)
    dotted = {key: value for key, value in (config or {}).items() if "." in key}
    nested = {key: value for key, value in (config or {}).items() if key not in dotted}
    overrides = dict_to_dot(nested, for_overrides=True) | dotted
    if budget is not None:
        units = dict.fromkeys(units) | {budget.unit: budget.amount}
        overrides |= {f"components.summarizer.{unit}": amount for unit, amount in units.items()}
    if kind is not None:
        overrides["components.summarizer.kind"] = kind
    if preset == "bilstm":
        raise ValueError(
            "The 'bilstm' preset has no weights of its own. Train it with `spacy project run bilstm-open`, "
            "then load its folder, training/bilstm/model-best."
        )
    if preset in PRESETS:
        text = (files("spacy_summ.configs") / f"{preset}.cfg").read_text(encoding="utf-8")
        overrides["nlp.lang"] = _language_code(lang or "en")
        if overrides["nlp.lang"] == "en" and not any(key.startswith("nlp.tokenizer") for key in overrides):
            text += '\n[nlp.tokenizer]\n@tokenizers = "spacy_summ.EnglishTokenizer.v1"\n'
        return load_model_from_config(load_config_from_str(text, overrides), auto_fill=True)
    if not (Path(preset, "config.cfg").is_file() or (str(preset).isidentifier() and is_package(str(preset)))):
        raise ValueError(
            f"Unknown preset {str(preset)!r}. Use one of {', '.join(PRESETS)}, "
            "or the folder or package name of a saved pipeline."
        )
    nlp = spacy.load(preset, config=overrides)
    if lang is not None and lang != nlp.lang:
        raise ValueError(f"The pipeline {str(preset)!r} is for {nlp.lang!r}, not {lang!r}. Leave `lang` out.")
    return nlp


def summarize(
    sources: Sources,
    query: str | None = None,
    *,
    kind: str | None = None,
    words: int | None = None,
    sentences: int | None = None,
    ratio: float | None = None,
    tokens: int | None = None,
    count_tokens: Callable[[str], int] | None = None,
    preset: str | Path = "fast",
    lang: str | None = None,
    nlp: Language | None = None,
) -> Summary:
    """Summarize one text or many. Without `lang`, a preset detects the language. Threads may share it."""
    checked = as_sources(sources)
    nlp = _pipeline_for(checked, preset, lang, nlp)
    name, _ = find_summarizer(nlp)
    doc = make_doc(
        nlp, checked, query=query, kind=kind, words=words, sentences=sentences, ratio=ratio, tokens=tokens
    )
    return Summary(nlp(doc, component_cfg={name: {"count_tokens": count_tokens}}))


def find_points(
    sources: Sources,
    top: int = 10,
    by: str | None = None,
    preset: str | Path = "fast",
    lang: str | None = None,
    nlp: Language | None = None,
) -> Points:
    """Find the points that reviews, tickets or survey answers make, at most `top` of each polarity.

    `by` is "week", "month", "rating" or a metadata key. Without `lang`, a preset detects the language.
    """
    from .pipeline.points_component import PointFinder  # scipy's clustering is slow to import.

    checked = as_sources(sources)
    nlp = _pipeline_for(checked, preset, lang, nlp)
    finder = PointFinder(nlp, top=top, by=by)
    # Other components, such as a parser, may set the sentences. Ours would only do work that is not used.
    ours = [name for name in nlp.pipe_names if _OUR_FACTORY.match(nlp.get_pipe_meta(name).factory)]
    return Points(finder(nlp(make_doc(nlp, checked), disable=ours)))


def _pipeline_for(
    sources: list[Source], preset: str | Path, lang: str | None, nlp: Language | None
) -> Language:
    if nlp is None:
        if lang is None and preset in PRESETS:
            from .lang.detect import detect_language

            lang = detect_language([source.text for source in sources])
        nlp = _cached_pipeline(str(preset), lang)
    elif lang is not None and lang != nlp.lang:
        raise ValueError(f"The pipeline is for {nlp.lang!r}, not {lang!r}. Leave `lang` out.")
    return nlp


def _language_code(lang: str) -> str:
    try:
        return str(get_lang_class(lang).lang)
    except ImportError:
        raise ValueError(
            f"Unknown language {lang!r}. Use a spaCy code such as 'en', 'id' or 'zh', or 'xx' for any other."
        ) from None


def _cached_pipeline(preset: str, lang: str | None) -> Language:
    # A folder that is saved again is another pipeline.
    saved = Path(preset, "config.cfg")
    key = preset, lang, saved.stat().st_mtime_ns if preset not in PRESETS and saved.is_file() else 0
    with _LOADING:
        nlp, bound = _PIPELINES.pop(key, (None, 0))
        if nlp is not None and len(nlp.vocab.strings) > bound:
            # A pipeline is cyclic garbage that Python would leave for a long time.
            nlp = None
            gc.collect()
        if nlp is None:
            nlp = load(preset, lang=lang)
            bound = len(nlp.vocab.strings) + _MAX_STRINGS
        _PIPELINES[key] = nlp, bound
        if len(_PIPELINES) > _MAX_PIPELINES:
            del _PIPELINES[next(iter(_PIPELINES))]
            gc.collect()
    return nlp

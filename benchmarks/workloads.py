"""Each interface and each job, on any sources, in the form that `everywhere.py` times."""

import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

import spacy
from sample_files import GROUP_SIZE, paragraphs, rows, sentences, turns

import spacy_summ
from spacy_summ import Source
from spacy_summ.batch.job import run_job
from spacy_summ.batch.workers import LocalWorkers
from spacy_summ.cli.options import Settings

INTERFACES = ("nlp(text)", "nlp.pipe", "summarize", "batch")
JOBS = ("question", "points", "reviews", "document", "talk", "groups", "LangChain", "LlamaIndex")
_PARAGRAPHS_IN_SECTION = 8


class Workload(NamedTuple):
    """`prepare` puts one input in the right form, untimed. `run` processes many in that form."""

    prepare: Callable[[list[Source]], Any]
    run: Callable[[list[Any]], object]


@contextmanager
def workload(name: str, preset: str) -> Iterator[Workload]:
    if name != "batch":
        yield _in_this_process(name, preset)
        return
    settings, names = Settings(preset=preset, lang="en"), count()
    with tempfile.TemporaryDirectory() as folder, closing(LocalWorkers(1)) as workers:
        yield Workload(
            lambda sources: json.dumps({"documents": rows(sources)}).encode(),
            lambda lines: run_job(lines, Path(folder, f"{next(names)}.jsonl"), settings, workers),
        )


def question(sources: list[Source]) -> str:
    """Asks about the longest words of the middle sentence."""
    found = sentences(sources)
    words = sorted(filter(str.isalpha, found[len(found) // 2].split()), key=len)
    return f"What is said about {' '.join(words[-3:])}?"


def groups(sources: list[Source]) -> list[list[str]]:
    found = sentences(sources)
    return [found[start : start + GROUP_SIZE] for start in range(0, len(found), GROUP_SIZE)]


def _in_this_process(name: str, preset: str) -> Workload:
    settings: dict[str, Any] = {"preset": preset, "lang": "en"}
    summarize = partial(spacy_summ.summarize, **settings)
    match name:
        case "tokenizer":
            return _each(_text, spacy.blank("en").tokenizer)
        case "nlp(text)":
            nlp = spacy_summ.load(preset)
            return _each(_text, lambda text: nlp(text)._.summary.text)
        case "nlp.pipe":
            nlp = spacy_summ.load(preset)
            return Workload(_text, lambda texts: [doc._.summary.text for doc in nlp.pipe(texts)])
        case "summarize":
            return _each(list, lambda sources: summarize(sources).text)
        case "question":
            return _each(lambda sources: (sources, question(sources)), lambda pair: summarize(*pair).text)
        case "points":
            return _each(sentences, lambda texts: spacy_summ.find_points(texts, **settings).to_dict())
        case "reviews" | "document" | "talk":
            prepare = {"reviews": sentences, "document": _document, "talk": _transcript}[name]
            return _each(prepare, lambda sources: summarize(sources, kind=name).text)
        case "groups":
            return _each(groups, lambda found: [summarize(group).text for group in found])
        case "LangChain":
            return _langchain(settings)
        case "LlamaIndex":
            return _llama_index(settings)
    raise ValueError(f"Unknown workload {name!r}.")


def _each(prepare: Callable[[list[Source]], Any], process: Callable[[Any], object]) -> Workload:
    return Workload(prepare, lambda inputs: list(map(process, inputs)))


def _text(sources: list[Source]) -> str:
    return "\n\n".join(source.text for source in sources)


def _document(sources: list[Source]) -> str:
    return "\n\n".join(
        text if place % _PARAGRAPHS_IN_SECTION else f"# Part {place // _PARAGRAPHS_IN_SECTION + 1}\n\n{text}"
        for place, text in enumerate(paragraphs(sources))
    )


def _transcript(sources: list[Source]) -> str:
    return "\n".join(f"{name}: {text}" for name, text in turns(sources))


def _langchain(settings: dict[str, Any]) -> Workload:
    from spacy_summ.integrations.langchain import Document, SummCompressor

    compressor = SummCompressor(**settings)
    return _each(
        lambda sources: ([Document(source.text) for source in sources], question(sources)),
        lambda pair: compressor.compress_documents(*pair),
    )


def _llama_index(settings: dict[str, Any]) -> Workload:
    from spacy_summ.integrations.llama_index import NodeWithScore, QueryBundle, SummPostprocessor, TextNode

    postprocessor = SummPostprocessor(**settings)
    return _each(
        lambda sources: (
            [NodeWithScore(node=TextNode(text=source.text)) for source in sources],
            QueryBundle(question(sources)),
        ),
        lambda pair: postprocessor.postprocess_nodes(*pair),
    )

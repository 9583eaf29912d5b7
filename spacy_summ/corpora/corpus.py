"""The corpus form: one document set a line, with its reference summaries."""

import json
import lzma
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from ..output_file import write_output
from ..source import Source, as_sources, check_text

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class DocumentSet:
    """Sources, and the summaries that people wrote of them.

    `relevant_paragraph_spans` are the inclusive ranges of the first source's paragraphs,
    counted from 0, that answer the query. A set with a query may have `answers`, any of which is right,
    and `evidence`, the (source, start, end) ranges that an answer rests on, in place of references.
    """

    id: str
    sources: list[Source]
    references: list[str]
    query: str | None = None
    relevant_paragraph_spans: list[tuple[int, int]] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    evidence: list[tuple[int, int, int]] = field(default_factory=list)

    @property
    def has_answer(self) -> bool:
        return bool(self.answers or self.evidence)


class CorpusRules(NamedTuple):
    """How a corpus is measured: recall on text cut at the budget, or F1 on uncut text."""

    lang: str
    words: int
    measure: Literal["recall", "f1"] = "f1"


KNOWN_CORPORA = {
    **dict.fromkeys(["duc2003", "duc2004"], CorpusRules("en", 100, "recall")),
    **dict.fromkeys(["duc2005", "duc2006", "duc2007"], CorpusRules("en", 250, "recall")),
    **{f"multiling_{lang}": CorpusRules(lang, 250) for lang in ("en", "fr", "ar", "cs")},
    **dict.fromkeys(["amazon_dev", "amazon_test"], CorpusRules("en", 60)),
    **dict.fromkeys(["yelp_train", "yelp_dev"], CorpusRules("en", 55)),
    **dict.fromkeys(["qmsum_train", "qmsum_dev", "qmsum_test"], CorpusRules("en", 70)),
    **dict.fromkeys(["squality_train", "squality_dev"], CorpusRules("en", 230)),
    **dict.fromkeys(["indosum_train", "indosum_test"], CorpusRules("id", 70)),
    **dict.fromkeys(["papers_train", "papers_test"], CorpusRules("en", 110)),
    **dict.fromkeys(["peps_train", "peps_test"], CorpusRules("en", 75)),
    **dict.fromkeys(["calls_train", "calls_test"], CorpusRules("en", 200)),
    **dict.fromkeys(["nq_train", "nq_test", "hotpot_train", "hotpot_test"], CorpusRules("en", 100)),
    "xquad_de_dev": CorpusRules("de", 100),
    "opinosis": CorpusRules("en", 20),
    "scitldr_dev": CorpusRules("en", 25),
}


def corpus_name(path: str | Path) -> str:
    """The key of a file in KNOWN_CORPORA: its name without .jsonl or .jsonl.xz."""
    return Path(path).name.removesuffix(".xz").removesuffix(".jsonl")


def read_corpus(path: str | Path) -> list[DocumentSet]:
    """Read a .jsonl or .jsonl.xz file in the corpus form."""
    seen: set[str] = set()

    def parse(row: Mapping[str, Any]) -> DocumentSet:
        item = _document_set(row)
        if item.id in seen:
            raise ValueError(f"The id {item.id!r} is repeated. Give each set its own.")
        seen.add(item.id)
        return item

    if not (sets := read_rows(path, parse)):
        raise ValueError(f"{path} holds no document set. Write one JSON object a line.")
    return sets


def read_rows(path: str | Path, parse: Callable[[Any], T]) -> list[T]:
    """Apply `parse` to each object in a JSON Lines file. An error names its line."""
    with open_lines(path) as lines:
        return [
            _parse_line(line, parse, f"{path}, line {number}")
            for number, line in enumerate(lines, 1)
            if line.strip()
        ]


@contextmanager
def open_lines(path: str | Path) -> Iterator[Iterable[bytes]]:
    """The lines of a file, unpacked if its name ends in .xz."""
    with lzma.open(path) if Path(path).suffix == ".xz" else open(path, "rb") as lines:
        try:
            yield lines
        except (lzma.LZMAError, EOFError) as error:
            raise ValueError(f"{path} is not a whole xz file: {error}. Copy or compress it again.") from None


def write_rows(path: str | Path, rows: Iterable[Mapping[str, Any]]) -> None:
    """Write JSON Lines."""
    lines = [json.dumps(row, ensure_ascii=False) + "\n" for row in rows]
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    write_output(Path(path), "".join(lines))


def _parse_line(line: bytes, parse: Callable[[Any], T], place: str) -> T:
    try:
        row = json.loads(line)
        if not isinstance(row, dict):
            raise ValueError("It is not a JSON object. Write one object a line.")
        return parse(row)
    except json.JSONDecodeError as error:
        raise ValueError(f"{place} is not JSON: {error.msg}. Write one JSON object a line.") from None
    except KeyError as error:
        raise ValueError(f"{place} has no {error} key. Add it: docs/evaluation.md gives the form.") from None
    except (TypeError, ValueError) as error:
        raise ValueError(f"{place}: {error}") from None


def _document_set(row: Mapping[str, Any]) -> DocumentSet:
    has_answer = bool(row.get("answers") or row.get("evidence"))
    references = (row.get("references") or []) if has_answer else row["references"]
    if not isinstance(references, list) or not (references or has_answer):
        raise ValueError("'references' must be a list of one or more summaries.")
    for reference in references:
        check_text(reference, "A reference")
    if (query := row.get("query")) is not None:
        check_text(query, "The query")
    if has_answer and not (query or "").strip():
        raise ValueError("It has 'answers' or 'evidence', and no question. Put that under 'query'.")
    if not isinstance(answers := row.get("answers") or [], list):
        raise ValueError("'answers' must be a list of strings.")
    for answer in answers:
        check_text(answer, "An answer")
    sources = as_sources(row["documents"])
    spans = [(int(first), int(last)) for first, last in row.get("relevant_paragraph_spans") or []]
    evidence = [_evidence(span, sources) for span in row.get("evidence") or []]
    return DocumentSet(str(row["id"]), sources, references, query, spans, answers, evidence)


def _evidence(span: Any, sources: list[Source]) -> tuple[int, int, int]:
    match span:
        case [int(source), int(start), int(end)] if 0 <= source < len(sources):
            if 0 <= start < min(end, len(sources[source].text)):
                return source, start, end
    raise ValueError(
        f"The evidence {span!r} lies in no document. Give [document, start, end]: "
        "the document's place, counted from 0, and a range of its characters."
    )

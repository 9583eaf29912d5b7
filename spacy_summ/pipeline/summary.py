"""A view of the summary that a Doc holds."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from spacy.tokens import Doc, Span

from ..render import render, render_notebook
from ..source import Source, excerpt
from ..text.speakers import label_length
from .state import SummaryRecord, locate, read_state, source_rows, stored_sources

DICT_VERSION = 1


def span_at(doc: Doc, start: int, end: int) -> Span:
    """The Span over a stored character range."""
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span


class Summary:
    """The chosen sentences, as Spans in presentation order."""

    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self._data: SummaryRecord = read_state(doc)["summary"]

    def __iter__(self) -> Iterator[Span]:
        return (span_at(self.doc, row["start"], row["end"]) for row in self._data["sentences"])

    def __len__(self) -> int:
        return len(self._data["sentences"])

    def __getitem__(self, index: int | slice) -> Span | list[Span]:
        return list(self)[index]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Summary({self.text!r})"

    def __reduce__(self) -> tuple[Any, ...]:
        return Summary, (self.doc,)

    @property
    def text(self) -> str:
        """The sentences joined by spaces, with whitespace collapsed.

        Where one speaker's words would follow another's name, all names are left out.
        """
        rows = self._data["sentences"]
        labels = [label_length(row["text"], row["speaker"]) if row["speaker"] else 0 for row in rows]
        named = None
        for row, label in zip(rows, labels, strict=True):
            named = row["speaker"] if label else named
            if named not in (None, row["speaker"]):
                return " ".join(row["text"][label:] for row, label in zip(rows, labels, strict=True))
        return " ".join(row["text"] for row in rows)

    @property
    def lang(self) -> str:
        return self._data["lang"]

    @cached_property
    def kind(self) -> str:
        """One of "articles", "document", "reviews" or "talk": as given, or as detected."""
        if self._data["kind"] is not None:
            return self._data["kind"]
        from .sentences import detected_kind  # Only Docs of format 1 lack it.

        return detected_kind(self.doc)

    @property
    def query(self) -> str | None:
        return self._data["query"]

    @property
    def answered(self) -> bool | None:
        """Whether any sentence of the sources was judged to answer the query; None without one."""
        return self._data["answered"]

    @property
    def reprints(self) -> dict[str, str]:
        """For each source that repeats another, its id and the original's."""
        rows = source_rows(self.doc)
        return {rows[copy]["id"]: rows[original]["id"] for copy, original in self._data["reprints"]}

    @cached_property
    def sources(self) -> list[Source]:
        """Everything that was summarized."""
        return stored_sources(self.doc)

    def by_source(self) -> list[Source]:
        """The sources that were quoted, in input order, each cut down to its chosen sentences."""
        rows = source_rows(self.doc)
        quoted: dict[str, list[tuple[int, int]]] = {}
        for sentence in sorted(self._data["sentences"], key=lambda row: row["start"]):
            place = locate(rows, sentence["start"], sentence["end"])
            quoted.setdefault(place["source"], []).append((place["start"], place["end"]))
        return [excerpt(source, quoted[source.id]) for source in self.sources if source.id in quoted]

    def to_dict(self) -> dict[str, Any]:
        """The summary as JSON values. Offsets are code points into each source's own text."""
        rows = source_rows(self.doc)
        return {
            "version": DICT_VERSION,
            "text": self.text,
            "lang": self.lang,
            "kind": self.kind,
            "query": self.query,
            "answered": self.answered,
            "sources": [{"id": row["id"], "title": row["title"], "date": row["date"]} for row in rows],
            "sentences": [
                {
                    "text": sentence["text"],
                    **locate(rows, sentence["start"], sentence["end"]),
                    "speaker": sentence["speaker"],
                    "page": sentence["page"],
                    "section": sentence["section"],
                    "time": sentence["time"],
                    "score": sentence["score"],
                    "signals": dict(sentence["signals"]),
                    "truncated": sentence["truncated"],
                    "support": [locate(rows, start, end) for start, end in sentence["support"]],
                }
                for sentence in self._data["sentences"]
            ],
        }

    def to_markdown(self) -> str:
        """A list of the sentences, each labelled with its source and its place there."""
        return render(self, "markdown")

    def to_html(self) -> str:
        """A self-contained page with the summary beside its sources."""
        return render(self, "html")

    def _repr_html_(self) -> str:
        return render_notebook(self)

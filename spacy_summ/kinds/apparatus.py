"""What a document holds besides its text: headings, references, contents, credits, covers and forms."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from ..lang.readability import ENDINGS
from ..lang.rules import rules_for
from ..methods.interface import Task
from ..signals.relevance import query_terms, term_counts
from ..text.arrays import maximum_by, run_starts
from ..text.table import Table
from ..text.tokens import CAPITAL, DIGIT, LINE_BREAK
from .base import Kind, Preference
from .outline import outline_of
from .worth_features import matching

# These hold in every language.
_YEAR = re.compile(r"(?:1[5-9]|20)\d\d(?!\d)")
_ENTRY = re.compile(r"doi(?::|\.org)|ISBN|arXiv|pp\. ?\d|\d\(\d+\)[:,] ?\d|https?://")
_ENTRY_OPENING = re.compile(
    r"(?:- |\d{1,3}\. )?(?:\[\w[\w+ ]{0,11}\] |[\^↑] |[^\W\d][\w'’-]+, [A-Z]\.|(?:[A-Z]\. ?){1,3}\w+,)"
)
_FIELD = re.compile(r"[☐☑☒□][^\n☐☑☒□]{1,40}[☐☑☒□]|[☐☑☒][ \t]*(?:\n|$)|: ?_{5}")
_FOOTNOTE = re.compile(r"[∗†‡](?<=\n.) ?[A-Z]")
_LEADER = re.compile(r"\.(?: ?\.){4} ?\d")
_LISTED_PAGES = 4  # lines in a row that end in rising numbers are a table of contents
_LONGEST_LISTED = 16  # words
_PROSE_STOPS, _PROSE_NAMES = 0.25, 0.35  # of the words: stop words; words with a capital or a figure
_SHORTEST_PROSE = 8  # words of a sentence
_COVER_PAGES = 2
_COVER_PROSE = 0.2  # a cover has less prose than this share of a usual page's
# Shares of a question's words: what counts as all of it, and the least that an answer holds.
_WHOLE_SHARE, _ASKED_SHARE = 0.9, 0.6
_ASKED_MARGIN, _ENTRY_MARGIN = 1.25, 2  # over the body's best; the title of a cited work matches by chance


class Apparatus(NamedTuple):
    """Each is true for the sentences of that part. A cover counts as form text."""

    references: np.ndarray
    contents: np.ndarray
    credits: np.ndarray
    form: np.ndarray


def find_apparatus(task: Task) -> Apparatus:
    table, outline = task.table, task.once(outline_of)
    line, rules = _lines(table), rules_for(table.lang)
    form = _whole(line, matching(table, rules.pattern("form")) | matching(table, _FIELD))
    thanks = outline.under("credits") | _whole(line, matching(table, _FOOTNOTE)) | matching(table, "funding")
    listed = outline.under("contents") & ~_is_prose(table, line)
    contents = listed | matching(table, _LEADER) | _page_lists(table)
    return Apparatus(_references(task, line), contents, thanks, form | _covers(task, form))


def is_body(task: Task) -> np.ndarray:
    """False for headings and apparatus."""
    return ~(np.any(task.once(find_apparatus), axis=0) | task.once(outline_of).is_heading)


def named_apparatus(task: Task) -> np.ndarray:
    """The parts that the question names ("Which works does it cite?"), unless the body answers it."""
    table, body, rules = task.table, task.once(is_body), rules_for(task.table.lang)
    named = np.zeros(len(table), dtype=bool)
    if task.query is None or body.all():
        return named
    for name, part in task.once(find_apparatus)._asdict().items():
        named |= part & bool(rules.pattern(f"asks_{name}").search(task.query.text))
    if named.any() and task.once(_question_share)[body].max(initial=0) > _WHOLE_SHARE:
        return np.zeros_like(named)
    return named & ~task.once(outline_of).is_heading


def without_apparatus(task: Task) -> Preference:
    """Bars headings and apparatus.

    A part that the question names comes first; one that answers it far better than the body does is free.
    """
    body = task.once(is_body)
    if task.query is None or body.all():
        return Preference(barred=~body)
    parts, named, share = task.once(find_apparatus), task.once(named_apparatus), task.once(_question_share)
    margin = np.where(parts.references, _ENTRY_MARGIN, _ASKED_MARGIN)
    answers = share > np.maximum(_ASKED_SHARE, margin * share[body].max(initial=0))
    answers &= ~task.once(outline_of).is_heading
    line, listed = _lines(task.table), np.flatnonzero(named)
    order = (-maximum_by(line, share, len(line))[line[listed]]).argsort(kind="stable")
    return Preference(
        answers * task.table.words, first=listed[order].tolist(), barred=~(body | named | answers)
    )


def within_body(kind: Kind, preference: Preference, search: Callable[..., list[int]]) -> list[int]:
    """A `Kind.choose` that gives a short text whole, and never fills a budget with what is barred."""
    task, table = kind.task, kind.table

    def with_lead_ins(sentences: Iterable[int]) -> list[int]:
        return sorted({at for index in sentences for at in (*kind.readability.lead_ins(index), index)})

    allowed = ~np.broadcast_to(preference.barred, len(table))
    pool = np.flatnonzero(allowed & (table.original == np.arange(len(table))))
    if allowed.all() or not len(pool):
        return search()
    if task.cost[pool].sum() <= task.limit:
        whole = with_lead_ins(pool.tolist())
        if task.cost[whole].sum() <= task.limit and len(set(table.original[whole])) == len(whole):
            return whole
    chosen = search()
    kept = with_lead_ins(index for index in chosen if allowed[index])
    return [index for index in kept if index in chosen]


def _question_share(task: Task) -> np.ndarray:
    """How much of what the question is about each sentence holds, rare words counting more."""
    table, query = task.table, task.query
    assert query is not None
    terms = query_terms(table, query)
    absent = np.count_nonzero(query.topical & (query.term < 0))
    return (
        table.rarity[terms] @ (term_counts(table, terms) > 0) / max(table.rarity[terms].sum() + absent, 1e-6)
    )


def _lines(table: Table) -> np.ndarray:
    """Each sentence's paragraph, where a line break between two sentences starts one too."""
    breaks = table.tokens.flags[np.maximum(table.start - 1, 0)] & LINE_BREAK > 0
    return (run_starts(table.paragraph) | breaks).cumsum() - 1


def _whole(group: np.ndarray, found: np.ndarray) -> np.ndarray:
    return np.bincount(group, found)[group] > 0


def _share(table: Table, group: np.ndarray, counts: np.ndarray) -> np.ndarray:
    return (np.bincount(group, counts) / np.maximum(np.bincount(group, np.diff(table.offsets)), 1))[group]


def _is_prose(table: Table, group: np.ndarray) -> np.ndarray:
    """Whether a sentence's group has the long sentences, the stop words and the few names of running text."""
    marked = table.flags & (DIGIT | CAPITAL * rules_for(table.lang).capital_names) > 0
    names = np.bincount(table.sentence, marked, len(table))
    stops = np.bincount(table.sentence, table.stop[table.term] & ~marked, len(table))
    is_long = np.bincount(group, table.words - _SHORTEST_PROSE)[group] >= 0
    return (
        is_long & (_share(table, group, stops) > _PROSE_STOPS) & (_share(table, group, names) < _PROSE_NAMES)
    )


def _references(task: Task, line: np.ndarray) -> np.ndarray:
    """Entries, known by their heading or their form. "References" may also head prose."""
    table, outline = task.table, task.once(outline_of)
    terse = ~_is_prose(table, line)
    headed = outline.under("references")
    found = headed & (terse | ~_is_prose(table, outline.section))
    suspects = _whole(line, table.count_flag(DIGIT)) & terse | headed
    bounds = np.flatnonzero(np.append(run_starts(line), True))
    marker = rules_for(table.lang).pattern("entry")
    for number in np.unique(line[suspects & ~found]).tolist():
        first, end = bounds[number : number + 2]
        text = table.text[table.start_char[first] : table.end_char[end - 1]]
        has_pieces = int(end - first > 2 and table.words[first:end].mean() < _SHORTEST_PROSE)
        signs = (
            has_pieces + bool(_ENTRY_OPENING.match(text)) + bool(_ENTRY.search(text) or marker.search(text))
        )
        found[first:end] = bool(_YEAR.search(text)) and signs + headed[first] >= 2
    return found


def _page_lists(table: Table) -> np.ndarray:
    """Runs of short lines that each end in a page number, none lower than the last."""
    last = table.end - 1
    found = np.zeros(len(table), dtype=bool)
    numbered = np.flatnonzero((table.tokens.flags[last] & DIGIT > 0) & (table.words <= _LONGEST_LISTED))
    if len(numbered) < _LISTED_PAGES:
        return found
    words = [table.text[table.tokens.start[at] : table.tokens.end[at]] for at in last[numbered]]
    pages = np.array([int(word) if word.isdecimal() and len(word) < 4 else -1 for word in words])
    follows = (np.diff(numbered) <= 2) & (np.diff(pages) >= 0) & (pages[:-1] > 0)
    run = np.append(0, (~follows).cumsum())
    found[numbered[np.bincount(run)[run] >= _LISTED_PAGES]] = True
    return found


def _covers(task: Task, form: np.ndarray) -> np.ndarray:
    """The first pages of a source, if they are a form or have far less prose than its others."""
    table = task.table
    found = np.zeros(len(table), dtype=bool)
    if not table.structure.marks("page"):
        return found
    pages = np.array([page or 0 for page in table.structure.values("page")])
    finished = np.array([table.text[end - 1] in ENDINGS for end in table.end_char.tolist()])
    prose = table.words * (finished & _is_prose(table, np.arange(len(table))) & ~form)
    for first, end in zip(table.source_offsets, table.source_offsets[1:], strict=False):
        own = pages[first:end]
        if own.max(initial=0) > _COVER_PAGES:
            words, formal = (np.bincount(own, counts[first:end]) for counts in (prose, table.words * form))
            is_cover = words < np.maximum(formal, _COVER_PROSE * np.median(words[1:]))
            found[first:end] = (own > 0) & (own <= _COVER_PAGES) & is_cover[own]
    return found & ~task.once(outline_of).under("summary")

"""Lists, whose items can mean the opposite without their lead-in: "You must not:"."""

import re
from typing import NamedTuple

from ..lang.rules import rules_for
from .layout import LIST_MARKER
from .table import Table

_STOP_MARKS = tuple(".!?。！？")
_MARKER_SHAPE = [(re.compile(r"\d+"), "1"), (re.compile(r"[a-z]+"), "a")]


class _List(NamedTuple):
    shape: tuple[int, str]  # the indent and the form of its markers
    lead_in: int | None


def is_item(table: Table, index: int) -> bool:
    return bool(LIST_MARKER.match(table.text, table.start_char[index]))


def find_lead_ins(table: Table) -> dict[int, int]:
    """For the first sentence of each item that has one, its lead-in. An inner list's may be an outer item."""
    lead_ins: dict[int, int] = {}
    open_lists: list[_List] = []
    starts, ends = table.start_char.tolist(), table.end_char.tolist()
    for index, start in enumerate(starts):
        gap = table.text[ends[index - 1] if index else 0 : start]
        indent = len(gap) - gap.rfind("\n") - 1
        if not table.rank[index]:
            open_lists = []
        if not (marker := LIST_MARKER.match(table.text, start)):
            # A new line ends the lists, unless it is indented or merely wrapped.
            if "\n" in gap and not indent and (gap.count("\n") > 1 or _leads_in(table, index)):
                open_lists = []
            continue
        form = marker[0].strip()
        for pattern, example in _MARKER_SHAPE:
            form = pattern.sub(example, form)
        shapes = [each.shape for each in open_lists]
        promised = bool(table.rank[index]) and table.text[ends[index - 1] - 1] in ":："
        if (indent, form) in shapes and not promised:
            del open_lists[shapes.index((indent, form)) + 1 :]
        else:
            outer = open_lists[-1].lead_in if open_lists else None
            leads = table.rank[index] and _leads_in(table, index - 1)
            open_lists.append(_List((indent, form), index - 1 if leads else outer))
        if (lead_in := open_lists[-1].lead_in) is not None:
            lead_ins[index] = lead_in
    return lead_ins


def _leads_in(table: Table, index: int) -> bool:
    """A sentence before a list leads into it if it has no full stop, negates, or points ahead."""
    text = table.sentence_text(index)
    ahead = rules_for(table.lang).pattern("ahead").search(text)
    return not text.endswith(_STOP_MARKS) or bool(ahead or table.has_negation[index])

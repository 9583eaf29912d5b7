"""What a Word document's styles and numbering say about its paragraphs and runs."""

import re
from collections import defaultdict
from typing import Any

from .blocks import BULLET

_LEVELS = 9
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


def attribute(element: Any, name: str = "val") -> str | None:
    """An attribute in its element's own namespace, which differs between the two forms of the format."""
    return None if element is None else element.get(element.tag[: element.tag.find("}") + 1] + name)


def is_on(value: str | None) -> bool:
    """A switch that is present is on, unless it says otherwise."""
    return value not in ("0", "false", "off")


def _number(value: str | None, default: int) -> int:
    return int(value) if value and value.isdecimal() and len(value) < 5 else default


class Styles:
    """Finds a setting on the paragraph or run itself, or else in the styles that it is based on."""

    def __init__(self, part: Any) -> None:
        by_id = {attribute(style, "styleId"): style for style in part.iter("{*}style")}
        self.chains: dict[str | None, list[Any]] = defaultdict(list)
        for key in filter(None, by_id):
            chain, style = self.chains[key], by_id[key]
            while style is not None and style not in chain:
                chain.append(style)
                style = by_id.get(attribute(style.find("{*}basedOn")))

    def _of(self, paragraph: Any) -> list[Any]:
        return self.chains[attribute(paragraph.find("{*}pPr/{*}pStyle"))]

    def name(self, paragraph: Any) -> str:
        """The name of the paragraph's style. Word stores its own in English, whatever it shows."""
        names = (attribute(style.find("{*}name")) for style in self._of(paragraph))
        return (next(names, None) or "").lower()

    def setting(self, paragraph: Any, path: str) -> str | None:
        found = (owner.find("{*}pPr/{*}" + path) for owner in (paragraph, *self._of(paragraph)))
        return next((attribute(element) for element in found if element is not None), None)

    def heading_level(self, paragraph: Any) -> int:
        """From 1, or 0 for body text."""
        name = self.name(paragraph)
        if heading := re.fullmatch(r"heading ([1-9])|title|toc heading", name):
            return int(heading[1] or 1)
        level = _number(self.setting(paragraph, "outlineLvl"), _LEVELS)
        return level + 1 if level < _LEVELS else 0

    def look(self, run: Any, paragraph: Any) -> dict[str, str | None]:
        """The run's character settings by name. That of `rFonts` is the font for Latin letters."""
        owners = (run, *self.chains[attribute(run.find("{*}rPr/{*}rStyle"))], *self._of(paragraph))
        return {
            (name := setting.tag.rpartition("}")[2]): attribute(
                setting, "ascii" if name == "rFonts" else "val"
            )
            for owner in reversed(owners)
            for setting in owner.iterfind("{*}rPr/*")
        }


class Numbering:
    """Counts list items and numbered headings, whose numbers are not in the text."""

    def __init__(self, part: Any) -> None:
        self.definitions = {attribute(one, "abstractNumId"): one for one in part.iterfind("{*}abstractNum")}
        self.lists = {attribute(one, "numId"): one for one in part.iterfind("{*}num")}
        self.counts: dict[str | None, dict[int, int]] = defaultdict(dict)
        self.started: set[str | None] = set()

    def marker(self, list_id: str | None, depth: str | None) -> str:
        """The next marker of a list, such as "- " or "2.1 ", or "" outside any."""
        if (instance := self.lists.get(list_id)) is None:
            return ""
        key, level = attribute(instance.find("{*}abstractNumId")), min(_number(depth, 0), _LEVELS - 1)
        owners = (self.definitions.get(key, instance), instance)
        levels = {_number(attribute(one, "ilvl"), 0): one for owner in owners for one in owner.iter("{*}lvl")}

        def setting(level: int, name: str) -> str | None:
            return attribute(levels[level].find("{*}" + name)) if level in levels else None

        counts = self.counts[key]
        if list_id not in self.started:
            self.started.add(list_id)
            for restart in instance.iter("{*}startOverride"):
                counts[_number(attribute(restart.getparent(), "ilvl"), 0)] = (
                    _number(attribute(restart), 1) - 1
                )
        counts[level] = counts[level] + 1 if level in counts else _number(setting(level, "start"), 1)
        for deeper in range(level + 1, _LEVELS):
            counts.pop(deeper, None)
        if setting(level, "numFmt") in ("bullet", None):
            return "  " * level + BULLET

        def spell(place: re.Match[str]) -> str:
            outer = int(place[1]) - 1
            count = counts.get(outer, _number(setting(outer, "start"), 1))
            return _spelled(count, setting(outer, "numFmt") or "")

        label = re.sub(r"%([1-9])", spell, setting(level, "lvlText") or "").strip()
        return label and f"{label} "


def _spelled(count: int, form: str) -> str:
    text = "" if form == "none" else str(count)
    if form.endswith("Letter"):
        text = chr(ord("a") + (count - 1) % 26) * ((count + 25) // 26)
    elif form.endswith("Roman"):
        text = ""
        for numeral, value in _ROMAN.items():
            times, count = divmod(count, value)
            text += numeral * times
    return text.upper() if form.startswith("upper") else text

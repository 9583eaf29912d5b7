"""The reports, which are self-contained pages, and the short view that Jupyter shows."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from .citations import SummaryView
from .direction import direction
from .point_view import PointsView
from .points_html import PointsSection
from .source_html import isolated
from .summary_html import SummarySection
from .wording import counted, day, group_name, one_line, source_label

_MOST_NOTEBOOK_QUOTATIONS = 50
_PIECES_IN_CHUNK = 1_000
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


def summary_page(views: Mapping[Any, SummaryView]) -> str:
    """Give a page with each group's summary beside its sources. Without groups, the one name is None."""
    query = next((view.query for view in views.values()), None)
    title = one_line(query or "") or ("Summary" if None in views else "Summaries")
    return _page("summary.html", title, views, SummarySection)


def points_page(views: Mapping[Any, PointsView]) -> str:
    """Give a page with each group's points. Without groups, the one name is None."""
    return _page("points.html", "Points", views, PointsSection)


def notebook_fragment(view: SummaryView) -> str:
    return _templates().get_template("notebook.html").render(view=view, most=_MOST_NOTEBOOK_QUOTATIONS)


def _page(template: str, title: str, views: Mapping[Any, Any], make_section: Callable[..., Any]) -> str:
    grouped = None not in views
    names = [group_name(name) if grouped else "" for name in views]
    ids = list(_addresses(names)) if grouped else ["r"]
    # Sections are made and written one at a time, which keeps thousands of groups in little memory.
    sections = (
        (name, make_section(view, id, 1 + grouped))
        for name, id, view in zip(names, ids, views.values(), strict=True)
    )
    groups = list(zip(names, ids, strict=True))
    stream = (
        _templates()
        .get_template(template)
        .stream(title=title, grouped=grouped, groups=groups, sections=sections)
    )
    stream.enable_buffering(_PIECES_IN_CHUNK)
    # One emoji would make Python store the whole page at four bytes a character.
    return "".join(_ASTRAL.sub(lambda match: f"&#{ord(match[0])};", chunk) for chunk in stream)


def _addresses(names: Iterable[str]) -> Iterator[str]:
    """A group's address comes from its name, so a link to it holds when the report is made again.

    It has no hyphen, which starts the addresses within a group.
    """
    seen: dict[str, int] = {}
    for name in names:
        address = "_".join(re.findall(r"\w+", name.lower())) or "group"
        seen[address] = count = seen.get(address, 0) + 1
        yield address if count == 1 else f"{address}.{count}"


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    style, script = ((files(__package__) / name).read_text("utf-8") for name in ("report.css", "report.js"))
    environment.globals.update(
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        isolated=lambda text, around="ltr": Markup(isolated(text, around)),
        direction=direction,
        source_label=source_label,
        day=day,
        counted=counted,
    )
    return environment

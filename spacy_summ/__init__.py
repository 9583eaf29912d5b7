"""Extractive summaries of one text or many, as spaCy components."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import find_points, load, summarize
    from .pipeline.extensions import register_extensions
    from .pipeline.make_doc import make_doc
    from .pipeline.points import Points
    from .pipeline.summary import Summary
    from .readers import read, read_groups
    from .source import Mark, Source

__version__ = "0.1.0"
__all__ = [
    "Mark",
    "Points",
    "Source",
    "Summary",
    "find_points",
    "load",
    "make_doc",
    "read",
    "read_groups",
    "register_extensions",
    "summarize",
]

# Every spaCy pipeline imports this package through its entry points, so names load on first use.
_MODULES = {
    "Mark": ".source",
    "Points": ".pipeline.points",
    "Source": ".source",
    "Summary": ".pipeline.summary",
    "find_points": ".api",
    "load": ".api",
    "make_doc": ".pipeline.make_doc",
    "read": ".readers",
    "read_groups": ".readers",
    "register_extensions": ".pipeline.extensions",
    "summarize": ".api",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]

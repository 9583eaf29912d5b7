"""Imports of optional dependencies."""

from importlib import import_module
from types import ModuleType


def require(module: str, *, extra: str) -> ModuleType:
    """Import `module`, or say which extra installs it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"The module {error.name!r} is not installed. It comes with spacy_summ's {extra!r} extra: "
            f'run pip install ".[{extra}]" in a clone of spacy_summ.',
            name=error.name,
        ) from error

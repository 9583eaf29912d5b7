"""One written text."""

from .base import Kind


class Document(Kind):
    """Its concepts alone decide."""

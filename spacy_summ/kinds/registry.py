"""The class of each kind, by its name."""

from .articles import Articles
from .base import Kind
from .document import Document
from .reviews import Reviews
from .talk import Talk

KIND_CLASSES: dict[str, type[Kind]] = {
    "articles": Articles,
    "document": Document,
    "reviews": Reviews,
    "talk": Talk,
}

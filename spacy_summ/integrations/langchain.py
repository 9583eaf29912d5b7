"""A LangChain document compressor."""

from collections.abc import Sequence

from ..extras import require
from .base import Compression

require("langchain_core", extra="langchain")

from langchain_core.callbacks import Callbacks  # noqa: E402
from langchain_core.documents import BaseDocumentCompressor, Document  # noqa: E402


class SummCompressor(Compression, BaseDocumentCompressor):
    """Cuts retrieved documents down to the sentences that answer the query. Ids and metadata are kept."""

    def compress_documents(
        self, documents: Sequence[Document], query: str, callbacks: Callbacks | None = None
    ) -> list[Document]:
        kept = self.compress([(document.page_content, document.metadata) for document in documents], query)
        return [
            documents[place].model_copy(
                update={"page_content": text, "metadata": dict(documents[place].metadata)}
            )
            for place, text in kept.items()
        ]

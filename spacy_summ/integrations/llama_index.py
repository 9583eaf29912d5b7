"""A LlamaIndex node postprocessor."""

from copy import deepcopy

from ..extras import require
from .base import Compression

require("llama_index.core", extra="llama-index")

from llama_index.core.postprocessor.types import BaseNodePostprocessor  # noqa: E402
from llama_index.core.schema import ImageNode, MetadataMode, NodeWithScore, QueryBundle, TextNode  # noqa: E402


class SummPostprocessor(Compression, BaseNodePostprocessor):
    """Cuts retrieved nodes down to the sentences that answer the query. Ids, scores and metadata are kept."""

    @classmethod
    def class_name(cls) -> str:
        return "SummPostprocessor"

    def _postprocess_nodes(
        self, nodes: list[NodeWithScore], query_bundle: QueryBundle | None = None
    ) -> list[NodeWithScore]:
        passages = [(found.node.get_content(MetadataMode.NONE), found.node.metadata) for found in nodes]
        kept = self.compress(passages, query_bundle.query_str if query_bundle else None)
        # An image has more to it than its text, so it is passed on.
        return [
            _with_text(found, kept.get(place, ""))
            for place, found in enumerate(nodes)
            if place in kept or isinstance(found.node, ImageNode)
        ]


def _with_text(found: NodeWithScore, text: str) -> NodeWithScore:
    """A copy, as the index may hold the very node that it returned."""
    node = found.node.model_copy(
        update={"metadata": dict(found.node.metadata), "relationships": deepcopy(found.node.relationships)}
    )
    if isinstance(node, TextNode):
        node.start_char_idx = node.end_char_idx = None
    node.set_content(text)
    return found.model_copy(update={"node": node})

import asyncio
from datetime import date

import numpy as np
import pytest

from spacy_summ.encoders.static import StaticEncoder

PASSAGES = {
    "Kelder Tower": "It is a round tower of granite. It was built in 1702. Swifts nest under its roof.",
    "Maund Tower": "It is a square tower of brick. It was built in 1911.",
    "Market": "The market opens on Saturdays, and sells cheese, honey and flowers.",
}
QUESTION, ANSWER = "When was the Kelder Tower built?", "It was built in 1702."


def metadata(title):
    return {"title": title, "score": np.float32(0.5), "seen": date(2024, 3, 1)}


class LangChain:
    def __init__(self):
        pytest.importorskip("langchain_classic")
        from langchain_core.documents import Document
        from langchain_core.embeddings import Embeddings
        from langchain_core.vectorstores import InMemoryVectorStore

        from spacy_summ.integrations.langchain import SummCompressor

        class WordVectors(Embeddings):
            def embed_documents(self, texts):
                return StaticEncoder()(texts).tolist()

            def embed_query(self, text):
                return self.embed_documents([text])[0]

        self.adapter = SummCompressor
        documents = [Document(text, id=title, metadata=metadata(title)) for title, text in PASSAGES.items()]
        self.retriever = InMemoryVectorStore.from_documents(documents, WordVectors()).as_retriever()

    def ask(self, question, wait=False, **settings):
        from langchain_classic.retrievers import ContextualCompressionRetriever

        chain = ContextualCompressionRetriever(
            base_retriever=self.retriever, base_compressor=self.adapter(**settings)
        )
        found = asyncio.run(chain.ainvoke(question)) if wait else chain.invoke(question)
        return [(document.id, document.page_content, document.metadata) for document in found]

    def compress(self, texts, question, **settings):
        from langchain_core.documents import Document

        documents = [Document(text, id="same") for text in texts]
        return [
            found.page_content for found in self.adapter(**settings).compress_documents(documents, question)
        ]


class LlamaIndex:
    def __init__(self):
        pytest.importorskip("llama_index.core")
        from llama_index.core import VectorStoreIndex
        from llama_index.core.embeddings import BaseEmbedding
        from llama_index.core.schema import TextNode

        from spacy_summ.integrations.llama_index import SummPostprocessor

        class WordVectors(BaseEmbedding):
            def _get_text_embedding(self, text):
                return StaticEncoder()([text])[0].tolist()

            _get_query_embedding = _get_text_embedding

            async def _aget_query_embedding(self, query):
                return self._get_text_embedding(query)

        self.adapter = SummPostprocessor
        nodes = [
            TextNode(text=text, id_=title, metadata={"title": title}) for title, text in PASSAGES.items()
        ]
        self.retriever = VectorStoreIndex(nodes, embed_model=WordVectors()).as_retriever(similarity_top_k=3)

    def ask(self, question, wait=False, **settings):
        from llama_index.core.llms import MockLLM
        from llama_index.core.query_engine import RetrieverQueryEngine
        from llama_index.core.response_synthesizers.no_text import NoText

        engine = RetrieverQueryEngine(self.retriever, NoText(llm=MockLLM()), [self.adapter(**settings)])
        found = (asyncio.run(engine.aquery(question)) if wait else engine.query(question)).source_nodes
        return [(node.node_id, node.text, node.metadata) for node in found]

    def compress(self, texts, question, **settings):
        from llama_index.core.schema import NodeWithScore, TextNode

        nodes = [NodeWithScore(node=TextNode(text=text, id_="same")) for text in texts]
        return [found.text for found in self.adapter(**settings).postprocess_nodes(nodes, query_str=question)]


@pytest.fixture(scope="module", params=[LangChain, LlamaIndex])
def framework(request):
    return request.param()


@pytest.mark.parametrize("wait", [False, True])
def test_a_chain_gets_the_answer_with_its_id_and_metadata(framework, wait):
    [(name, text, kept)] = framework.ask(QUESTION, wait, sentences=1)
    assert (name, text) == ("Kelder Tower", ANSWER)
    assert kept == (metadata(name) if isinstance(framework, LangChain) else {"title": name})


def test_an_unanswered_question_can_return_nothing(framework):
    assert framework.ask("Who composed the opera?", words=20)
    assert framework.ask("Who composed the opera?", words=20, drop_unanswered=True) == []
    assert framework.ask(QUESTION, words=20, drop_unanswered=True)


def test_the_callers_counter_holds_over_all_passages(framework):
    def count(text):
        return len(text.split()) + 2

    texts = [
        text for _, text, _ in framework.ask("When were the towers built?", tokens=13, count_tokens=count)
    ]
    assert 0 < sum(map(count, texts)) <= 13


def test_ids_may_repeat_and_passages_be_empty(framework):
    texts = ["", "Pears cost two euros. The stall is green.", "Plums cost three euros."]
    kept = framework.compress(texts, "What do pears and plums cost?", sentences=2)
    assert kept == ["Pears cost two euros.", "Plums cost three euros."]
    assert framework.compress([], QUESTION) == framework.compress([" "], QUESTION) == []


@pytest.mark.parametrize(
    ("settings", "message"), [({"words": 5, "ratio": 0.5}, "Keep one"), ({"word": 5}, "word")]
)
def test_bad_settings_are_refused_at_once(framework, settings, message):
    with pytest.raises(ValueError, match=message):
        framework.adapter(**settings)


def test_a_node_is_copied_with_its_score():
    schema = pytest.importorskip("llama_index.core.schema")
    from spacy_summ.integrations.llama_index import SummPostprocessor

    node = schema.TextNode(text=PASSAGES["Kelder Tower"], metadata=metadata("Kelder Tower"))
    image = schema.NodeWithScore(node=schema.ImageNode(image_path="tower.png"))
    nodes = [schema.NodeWithScore(node=node, score=np.float32(0.25)), image]
    kept, passed_on = SummPostprocessor(sentences=1).postprocess_nodes(nodes, query_str=QUESTION)
    assert (kept.text, kept.score, kept.metadata) == (ANSWER, 0.25, metadata("Kelder Tower"))
    assert passed_on.node.image_path == "tower.png"
    assert node.text == PASSAGES["Kelder Tower"]

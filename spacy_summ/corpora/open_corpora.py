"""Converters from the published files of the open corpora to the corpus form."""

import csv
import json
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.resources.abc import Traversable
from pathlib import Path

from .corpus import read_rows

Rows = Iterator[dict]


def squeeze(text: str) -> str:
    return " ".join(text.split())


def paragraphs(parts: Iterable[str]) -> str:
    return "\n\n".join(filter(None, map(squeeze, parts)))


def reviews(path: Path, rated: Iterable[Path] = ()) -> Rows:
    """A Copycat or FewSum table: tab-separated, with columns rev1..., summ1... and perhaps rating1....

    `rated` names other tables, which give the ratings of the same reviews.
    """
    ratings = {
        document["id"]: document["rating"]
        for table in rated
        for row in reviews(table)
        for document in row["documents"]
    }
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            name = row.get("prod_id") or row.get("group_id")
            if not name or None in row or None in row.values() or "summ1" not in row:
                raise ValueError(
                    f"{path} is not a review table. Each row needs the tab-separated columns "
                    "prod_id (or group_id), rev1, rev2... and summ1, summ2..."
                )
            documents = []
            for column in filter(re.compile(r"rev\d+").fullmatch, row):
                document: dict = {"id": f"{name}-{column}", "text": row[column].strip()}
                if rating := row.get(column.replace("rev", "rating")) or ratings.get(document["id"]):
                    document["rating"] = int(float(rating))
                documents.append(document)
            references = [row[column].strip() for column in row if column.startswith("summ")]
            yield {"id": name, "documents": documents, "references": references}


def amazon(downloads: Path, split: str) -> Rows:
    rated = [downloads / "fewsum" / f"amazon_{part}.csv" for part in ("train", "val", "test")]
    return reviews(downloads / "copycat" / f"{split}.csv", rated)


def yelp(downloads: Path, split: str) -> Rows:
    return reviews(downloads / "fewsum" / f"yelp_{split}.csv")


def multiling(downloads: Path, language: str) -> Rows:
    with zipfile.ZipFile(downloads / "multiling.zip") as archive:
        root = _repository(archive) / "TAC 2011 MultiLing Pilot Dataset"
        articles = _files(root / "SourceTexts", rf"M\d+\.{language}")
        models = _files(root / "Model Summaries" / language.title(), r"M\d+\.\w\.250")
        for topic in sorted({file.name[:4] for file in models}):
            yield {
                "id": topic,
                "documents": [_wikinews(file) for file in articles if file.name.startswith(topic)],
                "references": [squeeze(_text(file)) for file in models if file.name.startswith(topic)],
            }


def _wikinews(file: Traversable) -> dict:
    encoding = "cp1250" if file.name == "M0069.czech" else "utf-8-sig"
    title, *body = filter(str.strip, _text(file, encoding).splitlines())
    # The date follows the title, in most articles on a line of its own.
    if len(body[0].split()) <= 8:
        del body[0]
    return {"id": file.name.split(".")[0], "title": squeeze(title), "text": paragraphs(body)}


def opinosis(downloads: Path) -> Rows:
    with zipfile.ZipFile(downloads / "opinosis.zip") as archive:
        root = zipfile.Path(archive)
        for file in _files(root / "topics", r".*\.txt\.data"):
            topic = file.name.removesuffix(".txt.data")
            lines = filter(None, map(squeeze, _text(file, "cp1252").splitlines()))
            golds = _files(root / "summaries-gold" / topic, r".*\.gold")
            yield {
                "id": topic,
                "documents": [{"id": f"{topic}-{i}", "text": line} for i, line in enumerate(lines)],
                "references": [squeeze(_text(gold, "cp1252")) for gold in golds],
            }


def qmsum(downloads: Path, split: str) -> Rows:
    with zipfile.ZipFile(downloads / "qmsum.zip") as archive:
        for file in _files(_repository(archive) / "data" / "ALL" / split, r".*\.json"):
            meeting, name = json.loads(_text(file)), file.name.removesuffix(".json")
            turns = (
                f"{turn['speaker']}: {squeeze(turn['content'])}" for turn in meeting["meeting_transcripts"]
            )
            documents = [{"id": name, "text": "\n\n".join(turns)}]
            for kind in ("general", "specific"):
                for i, question in enumerate(meeting[f"{kind}_query_list"]):
                    row = {
                        "id": f"{name}-{kind}{i}",
                        "query": question["query"].strip(),
                        "documents": documents,
                        "references": [question["answer"].strip()],
                    }
                    if spans := question.get("relevant_text_span"):
                        row["relevant_paragraph_spans"] = [[int(first), int(last)] for first, last in spans]
                    yield row


def squality(downloads: Path, split: str) -> Rows:
    for story in read_rows(downloads / "squality" / f"{split}.jsonl", dict):
        name = story["metadata"]["passage_id"]
        documents = [{"id": name, "text": paragraphs(re.split(r"\n\s*\n", story["document"]))}]
        for question in story["questions"]:
            yield {
                "id": f"{name}-q{question['question_number']}",
                "query": question["question_text"],
                "documents": documents,
                "references": [response["response_text"].strip() for response in question["responses"]],
            }


def indosum(downloads: Path, part: slice) -> Rows:
    def join(sentences: list[list[str]]) -> str:
        return " ".join(token for sentence in sentences for token in sentence)

    for article in read_rows(downloads / "indosum" / "dev.01.jsonl", dict)[part]:
        document = {"id": article["id"], "text": "\n\n".join(map(join, article["paragraphs"]))}
        yield {"id": article["id"], "documents": [document], "references": [join(article["summary"])]}


def scitldr(downloads: Path) -> Rows:
    for paper in read_rows(downloads / "scitldr" / "dev.jsonl", dict):
        name, text = paper["paper_id"], squeeze(" ".join(paper["source"]))
        document = {"id": name, "title": paper["title"], "text": text}
        yield {"id": name, "documents": [document], "references": list(map(squeeze, paper["target"]))}


CONVERTERS: dict[str, Callable[[Path], Rows]] = {
    "multiling_en": partial(multiling, language="english"),
    "multiling_fr": partial(multiling, language="french"),
    "multiling_ar": partial(multiling, language="arabic"),
    "multiling_cs": partial(multiling, language="czech"),
    "amazon_dev": partial(amazon, split="dev"),
    "amazon_test": partial(amazon, split="test"),
    "yelp_train": partial(yelp, split="train"),
    "yelp_dev": partial(yelp, split="val"),
    "opinosis": opinosis,
    "qmsum_train": partial(qmsum, split="train"),
    "qmsum_dev": partial(qmsum, split="val"),
    "qmsum_test": partial(qmsum, split="test"),
    "squality_train": partial(squality, split="train"),
    "squality_dev": partial(squality, split="dev"),
    "indosum_train": partial(indosum, part=slice(500)),
    "indosum_test": partial(indosum, part=slice(-250, None)),
    "scitldr_dev": scitldr,
}


def _repository(archive: zipfile.ZipFile) -> Traversable:
    """The one folder at the top of a repository's archive."""
    return next(zipfile.Path(archive).iterdir())


def _files(folder: Traversable, pattern: str) -> list[Traversable]:
    return sorted(
        (file for file in folder.iterdir() if re.fullmatch(pattern, file.name)), key=lambda f: f.name
    )


def _text(file: Traversable, encoding: str = "utf-8-sig") -> str:
    return file.read_bytes().decode(encoding)

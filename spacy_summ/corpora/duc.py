"""The DUC multi-document tasks of 2003 to 2007, from the folders that NIST gives licence holders."""

import re
from collections import defaultdict
from collections.abc import Iterator, Set
from dataclasses import dataclass, field
from pathlib import Path

from ..readers.decode import read_text
from ..readers.sgml import parse_sgml, plain, records
from .open_corpora import squeeze

_YEAR = re.compile(r"duc[ _-]?(200[3-7])", re.IGNORECASE)
_SET = re.compile(r"(d\d{3,5})[a-z]", re.IGNORECASE)
_MODEL = re.compile(r"(d\d{3,5})\.m\.(100|250)\.[a-z]\.[a-z](\.html)?", re.IGNORECASE)
_ARTICLE = re.compile(r"[A-Z]{2,4}\d[\w.-]+")


@dataclass
class DucYear:
    """The files of one year, by set and then by file name."""

    year: int
    articles: dict[str, dict[str, Path]] = field(default_factory=lambda: defaultdict(dict))
    models: dict[str, dict[str, Path]] = field(default_factory=lambda: defaultdict(dict))
    queries: dict[str, str] = field(default_factory=dict)

    def add(self, path: Path) -> None:
        if _SET.fullmatch(path.parent.name) and _ARTICLE.fullmatch(path.name):
            # Of the five tasks of 2004, papers report task 2. DUC 2003 comes twice, and the later
            # folder, docs.without.headlines, is the one to keep.
            if self.year != 2004 or re.fullmatch(r"d3\d{4}t", path.parent.name):
                self.articles[path.parent.name][path.name] = path
        elif (model := _MODEL.fullmatch(path.name)) and "models" in path.parts[-3:]:
            self.models[model[1].upper()][path.name] = path
        elif "topics" in path.name and path.suffix == ".sgml":
            self.queries.update(_topics(path))

    def rows(self, *, without: Set[str] = frozenset()) -> Iterator[dict]:
        """The sets in the corpus form, except those that hold an article named in `without`."""
        for name, files in sorted(self.articles.items()):
            if not without.isdisjoint(files):
                continue
            row: dict = {"id": name}
            if self.year >= 2005:
                if name.upper() not in self.queries:
                    raise ValueError(
                        f"DUC {self.year} set {name} has no topic. Add duc{self.year}_topics.sgml."
                    )
                row["query"] = self.queries[name.upper()]
            if not (summaries := self.models[name[:-1].upper()]):
                raise ValueError(
                    f"DUC {self.year} set {name} has no model summary. Unpack that year's results, "
                    "with their ROUGE/models folder, beside its documents."
                )
            row["documents"] = [document for key in sorted(files) for document in _documents(files[key])]
            row["references"] = [squeeze(read_text(summaries[key])) for key in sorted(summaries)]
            yield row


def find_duc(folder: Path) -> dict[str, Iterator[dict]]:
    """The sets of each year under `folder`, by corpus name, such as "duc2004".

    A path gives its year, as NIST's own names do ("DUC2006_Summarization_Documents"). A set is a
    folder of SGML articles such as D0601A, with summaries such as D0601.M.250.A.B in a folder
    called "models", and from 2005 on a topic in a file such as duc2006_topics.sgml.
    """
    years = {year: DucYear(year) for year in range(2003, 2008)}
    for year, path in _dated_files(folder):
        years[year].add(path)
    if not any(found.articles for found in years.values()):
        raise ValueError(
            f"No DUC document set is under {folder}. Unpack NIST's archives there, each year in a "
            "folder whose name holds it, such as DUC2004."
        )
    # Some sets of 2003 share articles with 2004, so tuning on them would leak.
    tested = {name for files in years[2004].articles.values() for name in files}
    return {
        f"duc{year}": found.rows(without=tested if year == 2003 else set())
        for year, found in years.items()
        if found.articles
    }


def _dated_files(folder: Path) -> Iterator[tuple[int, Path]]:
    for path in sorted(folder.resolve().rglob("*")):
        if (years := _YEAR.findall(str(path))) and path.is_file():
            yield int(years[-1]), path


def _documents(path: Path) -> Iterator[dict]:
    if not (sources := parse_sgml(read_text(path))):
        raise ValueError(f"{path} has no <DOC> element. Use the articles as NIST distributes them.")
    for source in sources:
        fields = {
            "id": source.id or path.name,
            "text": source.text,
            "title": source.title,
            "date": source.date,
        }
        yield {key: value for key, value in fields.items() if value is not None}


def _topics(path: Path) -> Iterator[tuple[str, str]]:
    for topic in records(read_text(path), "topic", ("num", "title", "narr")):
        title = plain(topic["title"]).rstrip(".")
        stop = "" if title.endswith(("?", "!")) else "."
        yield plain(topic["num"]).upper(), f"{title}{stop} {plain(topic['narr'])}"

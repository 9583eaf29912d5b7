"""Fetch and convert the corpora of long documents: ScisummNet's papers and Python's proposals (PEPs).

Headings start with "#", and the authors' abstract is cut out to be the reference.
"""

import argparse
import html
import random
import re
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..readers.decode import read_text
from .corpus import read_rows, write_rows
from .multiling_download import fetch_folders
from .open_corpora import squeeze

_TEST_SIZE, _MOST_TRAINING = 100, 500
_LONGEST_ABSTRACT = 350  # words
_PAPERS, _SHARED_TASK = "data/Training-Set-2019/Task2/**/Reference_XML", "data/Test-Set-2018"
_FREE = re.compile(r"(?ims)^(?:copyright|licen[sc]e)[^\n]*\n[=-]{4,}\n.{0,400}?(?:public\s+domain|CC0)")
_UNDERLINED = r"(\S.*)\n([=\-'~^\"*+#.`])\2{2,}"
_ITEM = r"(?:[*+-]|\d+\.|#\.) "
_BACK_MATTER = re.compile("(?i)copyright|references|footnotes|acknowledg|change ?(log|history)")


def _row(name: str, title: str, text: str, abstract: str) -> dict:
    document = {"id": "0", "text": text} | ({"title": title} if title else {})
    return {"id": name, "documents": [document], "references": [abstract]}


def _paper_sentences(xml: str) -> str:
    """The files are not all well formed, and some are escaped twice."""
    return squeeze(html.unescape(html.unescape(" ".join(re.findall(r"(?s)<S\b[^>]*>(.*?)</S>", xml)))))


def paper(name: str, xml: str) -> dict | None:
    """None for a short paper, or one whose abstract is missing or still in its text."""
    body = "\n\n".join(
        f"## {squeeze(html.unescape(heading))}\n\n{prose}" if heading.strip() else prose
        for heading, part in re.findall(r'(?s)<SECTION title="([^"]*)"[^>]*>(.*?)</SECTION>', xml)
        if (prose := _paper_sentences(part)) and not re.search("(?i)acknowledg|^references", heading)
    )
    title, abstract = (
        _paper_sentences(match[0]) if (match := re.search(pattern, xml, re.S)) else ""
        for pattern in (r'<S sid ?= ?"0".*?</S>', "<ABSTRACT>.*?</ABSTRACT>")
    )
    is_whole = 40 <= len(abstract.split()) <= _LONGEST_ABSTRACT and len(body.split()) >= 800
    return _row(name, title, body, abstract) if is_whole and abstract[:120] not in body else None


def papers(clone: Path) -> list[dict]:
    """The papers that the CL-SciSumm task tests on, and those that cite them there, are left out."""
    tested = {path.stem for path in (clone / _SHARED_TASK).rglob("*")}
    rows = {}
    for path in sorted(clone.glob(f"{_PAPERS}/*.xml"), key=Path.as_posix):
        if path.stem not in tested and (row := paper(path.stem, read_text(path))):
            rows[path.stem] = row
    return list(rows.values())


def _without_markup(text: str) -> str:
    text = re.sub(r":(pep|rfc):`(\d+)[^`]*`", lambda match: f"{match[1].upper()} {match[2]}", text)
    text = re.sub(r"``(.+?)``", r"\1", text)
    text = re.sub(r"(?::[\w:+.-]+:)?`[~!]?([^`]+?)(?:\s*<[^`>]*>)?`_{0,2}", r"\1", text)
    text = re.sub(r" ?\[[#\w.-]+\]_", "", text)
    return re.sub("::$", ":", re.sub(r"(?<!\w)\*{1,2}(\w[^*]*?)\*{1,2}(?!\w)", r"\1", text))


def _blocks(rst: str) -> Iterator[tuple[int, str]]:
    """Headings with their level, and paragraphs and list items with 0. Code and tables are left out."""
    underlines: list[str] = []
    spaced = re.sub(rf"(?m)^{_UNDERLINED} *\n(?=\S)", lambda match: match[0].rstrip() + "\n\n", rst)
    for part in re.split(r"\n\s*?\n", spaced)[1:]:
        block = part.strip("\n")
        is_code = re.match(r"\s|\.\.|__ |\+[-=]|==|--|>>>|\|", block)
        if heading := re.fullmatch(rf"(?:[=\-]{{3,}}\n)? ?{_UNDERLINED} *", block):
            underlines = list(dict.fromkeys([*underlines, heading[2]]))
            yield underlines.index(heading[2]) + 2, _without_markup(heading[1].strip())
        elif not is_code or re.match(r" {1,3}(?:[*-]|\d+\.) \w", block):
            for item in re.split(rf"\n(?=\s*{_ITEM})", block):
                yield 0, _without_markup(re.sub(f"^{_ITEM}", "- ", squeeze(item)))


def proposal(name: str, rst: str) -> dict | None:
    """None for a short proposal, or one that is not in the public domain."""
    if not _FREE.search(rst) or not (title := re.search("(?m)^Title: (.*)", rst)):
        return None
    body: list[str] = []
    abstract: list[str] = []
    part, depth = body, 0
    for level, text in _blocks(rst):
        if level and (part is body or level <= depth):
            is_abstract = text.lower() == "abstract" and not abstract
            part, depth = abstract if is_abstract else [] if _BACK_MATTER.match(text) else body, level
        if re.search(r"\w", text) and (part is body or not level):
            part.append(f"{'#' * level} {text}".strip())
    reference, text = " ".join(line.removeprefix("- ") for line in abstract), "\n\n".join(body)
    size = len(reference.split())
    is_whole = 25 <= size <= _LONGEST_ABSTRACT and len(text.split()) >= max(500, 5 * size)
    return _row(name, _without_markup(title[1]), text, reference) if is_whole else None


def proposals(clone: Path) -> list[dict]:
    paths = sorted(clone.glob("peps/pep-*.rst"), key=Path.as_posix)
    return [row for path in paths if (row := proposal(path.stem, path.read_text("utf-8")))]


class Origin(NamedTuple):
    repository: str
    commit: str
    folders: list[str]
    convert: Callable[[Path], list[dict]]


ORIGINS = {
    "papers": Origin(
        "https://github.com/WING-NUS/scisumm-corpus.git",
        "1dd68e44df5c94cc767cc301cd04e61c52e4bf68",
        [_PAPERS, _SHARED_TASK],
        papers,
    ),
    "peps": Origin(
        "https://github.com/python/peps.git", "ba4deeb7969588d937da609008d05bb83a47b1ab", ["peps"], proposals
    ),
}


def splits(downloads: Path, name: str) -> dict[str, list[dict]]:
    """A corpus's two files: from copies in the corpus form, or else from its repository, fetched once."""
    copies = {part: list(downloads.glob(f"{name}_{part}.jsonl*")) for part in ("train", "test")}
    if all(copies.values()):
        return {part: read_rows(paths[0], dict) for part, paths in copies.items()}
    origin, clone = ORIGINS[name], downloads / name
    if not clone.exists():
        downloads.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=downloads, ignore_cleanup_errors=True) as folder:
            (partial := Path(folder, name)).mkdir()
            fetch_folders(partial, origin.repository, origin.commit, origin.folders)
            shutil.move(partial, clone)
    if len(rows := origin.convert(clone)) <= _TEST_SIZE:
        raise ValueError(f"{clone} holds only {len(rows)} documents. Remove it, so that it is fetched again.")
    rows = random.Random("0").sample(rows, len(rows))
    return {"train": rows[_TEST_SIZE:][:_MOST_TRAINING], "test": rows[:_TEST_SIZE]}


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_summ.corpora.documents", description=__doc__)
    parser.add_argument("downloads", nargs="+", help="the folder of the downloads; spaces need no quotes")
    parser.add_argument("output", type=Path, help="a folder")
    args = parser.parse_args(argv)
    for name in ORIGINS:
        try:
            for part, rows in splits(Path(" ".join(args.downloads)), name).items():
                write_rows(path := args.output / f"{name}_{part}.jsonl", rows)
                print(f"Wrote {path}")
        except (OSError, ValueError) as error:
            print(
                f"{name} was not written. Fetching needs the network and Git 2.35: {error}", file=sys.stderr
            )
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

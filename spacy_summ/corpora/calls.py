"""Fetch the public Zoom calls of ethereum/pm (CC BY-SA 3.0), and convert them to the corpus form.

Speakers are given letters. The references are the repository's machine-written notes.
"""

import argparse
import json
import re
import sys
import tempfile
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from string import ascii_uppercase

from .corpus import write_rows
from .multiling_download import fetch_folders

REPOSITORY = "https://github.com/ethereum/pm.git"
COMMIT = "cea5a16928f6f233a038d237bb0706c3a6f7bc6f"
FOLDER = ".github/ACDbot/artifacts"
SERIES = {"calls_train": "(?!acd).+", "calls_test": "acdt"}
# The corpus is defined by this pattern, so that it stays the same when the captions reader changes.
_CUE = re.compile(r"(?m)^([^:\n]{1,50}): (.*)")
_FEWEST_WORDS = 2000


def calls(clone: Path, series: str) -> Iterator[dict]:
    """The calls with notes, of the series whose folder's name matches."""
    for path in sorted((clone / FOLDER).glob("*/*/transcript_corrected.vtt"), key=Path.as_posix):
        folder, notes = path.parent, path.with_name("tldr.json")
        if re.fullmatch(series, folder.parent.name) and notes.exists():
            text, points = _lettered(path.read_text("utf-8")), _points(json.loads(notes.read_bytes()))
            if points and len(text.split()) > _FEWEST_WORDS:
                name = f"{folder.parent.name}/{folder.name}"
                yield {
                    "id": name,
                    "documents": [{"id": "0", "text": text}],
                    "references": [". ".join(points)],
                }


def _lettered(captions: str) -> str:
    letters: dict[str, str] = {}
    turns = []
    for name, cues in groupby(_CUE.findall(captions), key=lambda cue: cue[0]):
        letter = letters.setdefault(name, ascii_uppercase[len(letters) % len(ascii_uppercase)])
        turns.append(f"Speaker {letter}: {' '.join(speech for _, speech in cues)}")
    return "\n\n".join(turns).strip()


def _points(notes: dict) -> list[str]:
    return [
        *(point["highlight"] for group in notes.get("highlights", {}).values() for point in group),
        *(point["decision"] for point in notes.get("decisions", [])),
        *(point["action"] for point in notes.get("action_items", [])),
    ]


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m spacy_summ.corpora.calls", description=__doc__)
    parser.add_argument("output", type=Path, help="the folder of the corpora")
    parser.add_argument("--repository", default=REPOSITORY, help="its address, or the path of a clone")
    args = parser.parse_args(argv)
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as clone:
            fetch_folders(Path(clone), args.repository, COMMIT, [FOLDER])
            for name, series in SERIES.items():
                write_rows(path := args.output / f"{name}.jsonl", calls(Path(clone), series))
                print(f"Wrote {path}")
    except OSError as error:
        print(f"The calls were not converted. That needs the network and Git 2.35: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())

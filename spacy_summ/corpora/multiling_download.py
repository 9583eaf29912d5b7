"""Fetch MultiLing's articles and summaries, and nothing else of the repository that holds them.

That repository also holds DUC, which only NIST may hand out. A project asset is a single file or a whole
repository, so `spacy project assets` fetches the licence, and this command the texts that it covers.
"""

import argparse
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from ..output_file import replacing

REPOSITORY = "https://github.com/ayushoriginal/Multi-Document-Summarization.git"
COMMIT = "7e9b111afca3448f1be03c0757b07a1468b73254"
FOLDER = "TAC 2011 MultiLing Pilot Dataset"


def download(archive: Path, repository: str = REPOSITORY, commit: str = COMMIT) -> None:
    """Write the texts to `archive`, in the layout of the repository's own zip file."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        clone = Path(name)
        fetch_folders(clone, repository, commit, [f"{FOLDER}/SourceTexts", f"{FOLDER}/Model Summaries"])
        with replacing(archive) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as packed:
            for path in sorted((clone / FOLDER).rglob("*")):
                packed.write(path, "repository" / path.relative_to(clone))


def fetch_folders(clone: Path, repository: str, commit: str, folders: list[str]) -> None:
    """Check `folders` out in `clone`. The contents of no other file are transferred."""
    # Files keep their bytes on Windows, and names that it forbids, which are never written, do no harm.
    git = ["git", "-C", str(clone), "-c", "core.autocrlf=false", "-c", "core.protectNTFS=false"]
    for arguments in (
        ["init"],
        ["remote", "add", "origin", repository],
        ["sparse-checkout", "set", "--no-cone", *(f"/{folder}/" for folder in folders)],
        ["fetch", "--depth=1", "--filter=blob:none", "origin", commit],
        ["checkout", commit],
    ):
        if (result := subprocess.run([*git, *arguments], capture_output=True)).returncode:
            raise OSError(result.stderr.decode(errors="replace").strip())


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m spacy_summ.corpora.multiling_download", description=__doc__
    )
    parser.add_argument("downloads", nargs="+", help="the folder of the downloads; spaces need no quotes")
    downloads = Path(" ".join(parser.parse_args(argv).downloads))
    archive = downloads / "multiling.zip"
    # A local copy of the corpora has no such licence file, and needs no network.
    if (downloads / "multiling_licence.html").exists() and not archive.exists():
        try:
            download(archive)
        except OSError as error:
            print(f"MultiLing was not fetched. It needs the network and Git 2.35: {error}", file=sys.stderr)
            return 1
        print(f"Wrote {archive}")
    return 0


if __name__ == "__main__":
    sys.exit(main())

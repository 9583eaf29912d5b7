import subprocess

from spacy_summ.corpora import documents
from spacy_summ.corpora.corpus import read_corpus

ABSTRACT, BODY = "An abstract of five words. " * 9, "The body has five words. " * 170
PAPER = f"""<PAPER><S sid="0">Leaks &amp;amp; noise</S><ABSTRACT><S sid="1">{ABSTRACT}</S></ABSTRACT>
<SECTION title="1 Method" number="1"><S sid="2">{BODY}</S></SECTION>
<SECTION title="Acknowledgments" number="2"><S sid="3">Thanks.</S></SECTION></PAPER>"""
PROPOSAL = f"""PEP: 1
Title: Faster ``pumps``

Abstract
========

{ABSTRACT}

Motivation
==========
See :pep:`8` and *this* `page <https://example.org>`_::

    code()

Details
-------

* {BODY}

Copyright
=========

This document is placed in the public domain.
"""


def test_a_paper_loses_its_abstract_and_thanks():
    row = documents.paper("P1", PAPER)
    assert row["documents"] == [
        {"id": "0", "title": "Leaks & noise", "text": f"## 1 Method\n\n{BODY.strip()}"}
    ]
    assert row["references"] == [ABSTRACT.strip()]


def test_a_proposal_loses_its_markup_and_code_and_must_be_free():
    row = documents.proposal("pep-1", PROPOSAL)
    text = f"## Motivation\n\nSee PEP 8 and this page:\n\n### Details\n\n- {BODY.strip()}"
    assert row["documents"] == [{"id": "0", "title": "Faster pumps", "text": text}]
    assert row["references"] == [ABSTRACT.strip()]
    assert documents.proposal("pep-1", PROPOSAL.replace("public domain", "author's care")) is None


def test_the_command_fetches_converts_and_splits(tmp_path, monkeypatch):
    origin = tmp_path / "origin"
    files = {"data/Test-Set-2018/T/Citance_XML/P0.xml": ""}
    for number in range(103):
        files[f"data/Training-Set-2019/Task2/From/P{number}/Reference_XML/P{number}.xml"] = PAPER
        files[f"peps/pep-{number}.rst"] = PROPOSAL
    for name, text in files.items():
        (origin / name).parent.mkdir(parents=True, exist_ok=True)
        (origin / name).write_text(text, encoding="utf-8")
    git = ["git", "-C", str(origin), "-c", "user.name=A", "-c", "user.email=a@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "-m", "Add"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    for name, each in documents.ORIGINS.items():
        monkeypatch.setitem(documents.ORIGINS, name, each._replace(repository=origin.as_uri(), commit=commit))

    assert documents.main([str(tmp_path / "downloads"), str(tmp_path / "corpus")]) == 0
    sizes = {path.stem: len(read_corpus(path)) for path in (tmp_path / "corpus").iterdir()}
    assert sizes == {"papers_train": 2, "papers_test": 100, "peps_train": 3, "peps_test": 100}

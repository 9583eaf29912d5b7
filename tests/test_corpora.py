import json
import lzma
import subprocess
import zipfile
from pathlib import Path

import pytest

from spacy_summ.corpora import multiling_download
from spacy_summ.corpora.__main__ import main
from spacy_summ.corpora.corpus import KNOWN_CORPORA, corpus_name, read_corpus, read_rows, write_rows
from spacy_summ.corpora.open_corpora import CONVERTERS

SHARED = Path(__file__).parents[2] / "shared" / "corpora"
ROW = {"id": "a", "documents": [{"text": "One."}], "references": ["One."]}


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def pack(path, files):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)


def test_a_compressed_corpus_is_read_with_its_query_and_spans(tmp_path):
    path = tmp_path / "qmsum_dev.jsonl.xz"
    path.write_bytes(
        lzma.compress(json.dumps(ROW | {"query": "Why?", "relevant_paragraph_spans": [[0, 2]]}).encode())
    )
    [item] = read_corpus(path)
    assert (item.id, item.query, item.relevant_paragraph_spans) == ("a", "Why?", [(0, 2)])
    assert [source.text for source in item.sources] == item.references == ["One."]
    assert KNOWN_CORPORA[corpus_name(path)] == ("en", 70, "f1")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("{", "line 3 is not JSON"),
        ("[]", "line 3: It is not a JSON object"),
        (json.dumps({"id": "b", "references": ["One."]}), "line 3 has no 'documents'"),
        (json.dumps(ROW | {"id": "b", "references": "One."}), "line 3: 'references' must be a list"),
        (json.dumps(ROW | {"id": "b", "documents": [None]}), "line 3: Source at index 0"),
        (json.dumps(ROW), "line 3: The id 'a' is repeated"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, message):
    write(tmp_path / "c.jsonl", f"{json.dumps(ROW)}\n\n{line}\n")
    with pytest.raises(ValueError, match=message):
        read_corpus(tmp_path / "c.jsonl")


def test_a_cut_archive_and_an_empty_file_are_refused(tmp_path):
    (tmp_path / "c.jsonl.xz").write_bytes(lzma.compress(json.dumps(ROW).encode())[:-20])
    with pytest.raises(ValueError, match="not a whole xz file"):
        read_corpus(tmp_path / "c.jsonl.xz")
    write(tmp_path / "c.jsonl", "\n")
    with pytest.raises(ValueError, match="holds no document set"):
        read_corpus(tmp_path / "c.jsonl")


def test_copycat_reviews_take_their_ratings_from_fewsum(tmp_path):
    write(
        tmp_path / "copycat/dev.csv",
        'cat\tprod_id\trev1\trev2\tsumm1\nx\tB1\t"A ""fine"" hat."\tBad.\tMixed.\n',
    )
    for part, name in [("train", "B0"), ("val", "B1"), ("test", "B2")]:
        table = f"group_id\trev1\trev2\tsumm1\trating1\trating2\n{name}\ta\tb\tc\t5.0\t1.0\n"
        write(tmp_path / f"fewsum/amazon_{part}.csv", table)
    documents = [
        {"id": "B1-rev1", "text": 'A "fine" hat.', "rating": 5},
        {"id": "B1-rev2", "text": "Bad.", "rating": 1},
    ]
    assert list(CONVERTERS["amazon_dev"](tmp_path)) == [
        {"id": "B1", "documents": documents, "references": ["Mixed."]}
    ]


@pytest.mark.skipif(not SHARED.exists(), reason="needs a local copy of the corpora")
def test_the_published_copycat_table_converts_to_the_known_corpus(tmp_path):
    assert main(["reviews", str(SHARED / "raw/copycat/test.csv"), str(tmp_path / "out.jsonl")]) == 0
    expected = read_rows(SHARED / "amazon_test.jsonl", dict)
    for row in expected:
        for document in row["documents"]:
            del document["rating"]
    assert read_rows(tmp_path / "out.jsonl", dict) == expected


def test_multiling_loses_its_title_and_date_lines(tmp_path):
    root = "repo/TAC 2011 MultiLing Pilot Dataset"
    files = {
        f"{root}/SourceTexts/M0010.french": "Un titre\n\nLundi 3 mai 2010\n\nIl a  plu.\nPuis neigé.",
        f"{root}/SourceTexts/M0010.czech": "Titul\n\nDatum\n\nText.",
        f"{root}/Model Summaries/French/M001.A.250": "Il a\nplu.",
    }
    pack(tmp_path / "multiling.zip", files)
    document = {"id": "M0010", "title": "Un titre", "text": "Il a plu.\n\nPuis neigé."}
    expected = {"id": "M001", "documents": [document], "references": ["Il a plu."]}
    assert list(CONVERTERS["multiling_fr"](tmp_path)) == [expected]


def test_multiling_is_fetched_without_the_rest_of_its_repository(tmp_path):
    def git(folder, *arguments):
        settings = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
        return subprocess.check_output(["git", *settings, *arguments], cwd=folder, text=True).strip()

    origin, clone, folder = tmp_path / "origin", tmp_path / "clone", multiling_download.FOLDER
    write(origin / folder / "SourceTexts/M0010.french", "Un titre\nLundi\nIl a plu.")
    write(origin / folder / "Model Summaries/French/M001.A.250", "Pluie.")
    write(origin / "DUC/article", "Licensed text.")
    for command in ("init", "config uploadpack.allowFilter true", "add .", "commit -m Test"):
        git(origin, *command.split())
    commit = git(origin, "rev-parse", "HEAD")

    multiling_download.download(tmp_path / "multiling.zip", origin.as_uri(), commit)
    assert [row["references"] for row in CONVERTERS["multiling_fr"](tmp_path)] == [["Pluie."]]
    clone.mkdir()
    multiling_download.fetch_folders(clone, origin.as_uri(), commit, [folder])
    received = git(clone, "cat-file", "--batch-all-objects", "--batch-check")
    assert received.count("blob") == 2
    assert git(origin, "rev-parse", "HEAD:DUC/article") not in received


def test_qmsum_gives_a_set_for_each_question(tmp_path):
    meeting = {
        "meeting_transcripts": [
            {"speaker": "A", "content": "Hi ."},
            {"speaker": "B", "content": "Ten euros ."},
        ],
        "general_query_list": [{"query": "Sum up.", "answer": "A price."}],
        "specific_query_list": [{"query": "Cost?", "answer": "Ten.", "relevant_text_span": [["1", "1"]]}],
    }
    pack(tmp_path / "qmsum.zip", {"repo/data/ALL/val/M1.json": json.dumps(meeting)})
    general, specific = CONVERTERS["qmsum_dev"](tmp_path)
    assert (general["id"], specific["id"]) == ("M1-general0", "M1-specific0")
    assert specific["documents"] == [{"id": "M1", "text": "A: Hi .\n\nB: Ten euros ."}]
    assert specific["relevant_paragraph_spans"] == [[1, 1]]


def test_opinosis_gives_a_source_for_each_line(tmp_path):
    files = {
        "topics/car.txt.data": b" Costs \xa35 .\r\nFast .\r\n",
        "summaries-gold/car/car.1.gold": "Cheap.",
    }
    pack(tmp_path / "opinosis.zip", files)
    [row] = CONVERTERS["opinosis"](tmp_path)
    assert [document["text"] for document in row["documents"]] == ["Costs £5 .", "Fast ."]
    assert row["references"] == ["Cheap."]


@pytest.mark.parametrize(
    ("name", "file", "published", "text"),
    [
        (
            "squality_dev",
            "squality/dev.jsonl",
            {
                "metadata": {"passage_id": "7"},
                "document": "A\nb.\n \n C.",
                "questions": [
                    {"question_number": 1, "question_text": "Q?", "responses": [{"response_text": "R ."}]}
                ],
            },
            "A b.\n\nC.",
        ),
        (
            "indosum_test",
            "indosum/dev.01.jsonl",
            {"id": "7", "paragraphs": [[["A", "."], ["B", "."]], [["C", "."]]], "summary": [["R", "."]]},
            "A . B .\n\nC .",
        ),
        (
            "scitldr_dev",
            "scitldr/dev.jsonl",
            {"paper_id": "7", "title": "T", "source": ["A.", "B."], "target": ["R ."]},
            "A. B.",
        ),
    ],
)
def test_json_corpora_keep_their_paragraphs(tmp_path, name, file, published, text):
    write_rows(tmp_path / file, [published])
    [row] = CONVERTERS[name](tmp_path)
    assert (row["documents"][0]["text"], row["references"]) == (text, ["R ."])


def test_missing_downloads_name_the_remedy_and_leave_the_rest_converted(tmp_path, capsys):
    write_rows(tmp_path / "opinosis.jsonl", [ROW])
    assert main(["open", str(tmp_path), str(tmp_path / "out")]) == 1
    assert "spacy project assets" in capsys.readouterr().err
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["opinosis.jsonl"]


def add_article(folder, name):
    write(
        folder / name,
        f"<DOC><DOCNO> {name} </DOCNO><TEXT><P>It\nrained.</P><P>AT&amp;T fell.</P></TEXT></DOC>",
    )


def test_duc_is_found_in_nists_layout(tmp_path):
    nist = tmp_path / "nist"
    add_article(nist / "DUC2006_Summarization_Documents/duc2006_docs/D0601A", "APW19990707.0181")
    topic = "<topic><num> D0601A </num><title> Rain </title><narr>Where did\nit fall?</narr></topic>"
    write(nist / "DUC2006/duc2006_topics.sgml", topic)
    write(nist / "DUC2006/NISTeval/ROUGE/models/D0601.M.250.A.B", "It rained.\nA lot.\n")
    write(nist / "DUC2006/NISTeval/ROUGE/peers/D0601.M.250.A.12", "A system's summary.")
    write(nist / "DUC2006/NISTeval/BE/BEmodels/D0601.M.250.A.C", "Parsed elements.")
    assert main(["duc", str(nist), str(tmp_path)]) == 0
    assert read_rows(tmp_path / "duc2006.jsonl", dict) == [
        {
            "id": "D0601A",
            "query": "Rain. Where did it fall?",
            "documents": [
                {"id": "APW19990707.0181", "text": "It rained.\n\nAT&T fell.", "date": "1999-07-07"}
            ],
            "references": ["It rained. A lot."],
        }
    ]


def test_duc_2003_loses_the_sets_that_2004_tests_on(tmp_path, capsys):
    nist = tmp_path / "nist"
    for year, name, article in [(3, "d30003t", 1), (3, "d30005t", 2), (4, "d30003t", 1), (7, "D0701A", 3)]:
        add_article(nist / f"duc200{year}/docs/{name}", f"NYT19981001.000{article}")
        write(nist / f"duc200{year}/models/2/{name[:-1].upper()}.M.100.T.A", f"Of 200{year}.")
    assert main(["duc", str(nist), str(tmp_path)]) == 1
    assert "DUC 2007 set D0701A has no topic" in capsys.readouterr().err
    assert [item.id for item in read_corpus(tmp_path / "duc2003.jsonl")] == ["d30005t"]
    assert [item.references for item in read_corpus(tmp_path / "duc2004.jsonl")] == [["Of 2004."]]

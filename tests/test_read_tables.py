import csv
import datetime
import io
import json
import re
import warnings
import zipfile

import openpyxl
import pytest

from spacy_summ import Source, read
from spacy_summ.readers import read_groups

CLEAN = 'id,date,rating,text\na,2024-03-01,4.5,"Fast, quiet café kettle."\nb,2024-03-15,2,The lid leaks.\n'
EXPECTED = [
    Source("Fast, quiet café kettle.", "a", date="2024-03-01", rating=4.5),
    Source("The lid leaks.", "b", date="2024-03-15", rating=2),
]
RECORDS = [{"id": s.id, "date": s.date, "rating": s.rating, "text": s.text} for s in EXPECTED]


@pytest.fixture
def table(tmp_path):
    def table(content, name="a.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name, **options)

    return table


@pytest.fixture
def workbook(tmp_path):
    def workbook(sheets, **options):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        book.save(tmp_path / "a.xlsx")
        return read(tmp_path / "a.xlsx", **options)

    return workbook


def texts(sources):
    return [source.text for source in sources]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        "Reviews\nExported:,today\n\n" + CLEAN,
        "Reviews,,,\n" + CLEAN.replace("\nb", "\n,,,\n\nid,date,rating,text\nb"),
        CLEAN.replace("id,date,rating,text", "ID, Review Date, Stars, Review_Text"),
        "id;date;rating;text\na;1.3.2024;4,5;Fast, quiet café kettle.\nb;15.3.2024;2,0;The lid leaks.\n",
        "sep=|\nid|date|rating|text\na|3/1/24|4.5/5|Fast, quiet café kettle.|\nb|3/15/24|★★☆|The lid leaks.",
    ],
)
def test_each_spelling_of_a_csv_file_gives_the_same_sources(table, content):
    assert table(content) == EXPECTED


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(RECORDS, indent=2)),
        ("a.json", json.dumps({"count": 2, "data": {"reviews": RECORDS}})),
        ("a.json", "\n".join(map(json.dumps, RECORDS))),
        ("a.jsonl", "\r\n\r\n".join(map(json.dumps, RECORDS))),
        ("a.tsv", "\n".join("\t".join(map(str, row)) for row in [RECORDS[0], *map(dict.values, RECORDS)])),
    ],
)
def test_json_and_tsv_give_the_same_sources(table, name, content):
    assert table(content, name) == EXPECTED


def test_a_workbook_gives_the_same_sources_and_names_the_sheet_it_skips(workbook):
    rows = [[None, s.id, datetime.date.fromisoformat(s.date), s.rating, s.text] for s in EXPECTED]
    sheets = {
        "Notes": [["Exported on Monday"]],
        "Data": [["Reviews"], [], [None, *RECORDS[0]], *rows],
    }
    with pytest.warns(UserWarning, match="Skipped sheets .*'Notes'"):
        assert workbook(sheets) == EXPECTED
    assert workbook(sheets, sheet="data") == EXPECTED
    with pytest.raises(ValueError, match="no sheet 'May'.*'Notes', 'Data'"):
        workbook(sheets, sheet="May")


def test_sheets_of_one_shape_are_all_read(workbook):
    sources = workbook({"May": [["id", "text"], [1, "Good."]], "June": [["id", "Text"], [2, "Bad."]]})
    assert [(source.id, source.text) for source in sources] == [("1", "Good."), ("2", "Bad.")]


@pytest.mark.parametrize("column", [100, 16_384])
def test_a_sheet_with_a_far_stray_cell_is_refused(tmp_path, column):
    book = openpyxl.Workbook()
    book.active["A1"] = "text"
    book.active.cell(250_000, column, "stray")
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(ValueError, match="limit of 20,000,000 cells"):
        read(tmp_path / "a.xlsx")


@pytest.mark.parametrize(
    "content",
    [
        "review\nFast, quiet and small.\nThe lid leaks, sadly.\n",
        "Fast, quiet and small.\nThe lid leaks, sadly.\n",
        '1,"Fast, quiet and small."\n2,"The lid leaks, sadly."\n',
        'who,What did you think of it?\nAna,"Fast, quiet and small."\nBo,"The lid leaks, sadly."\n',
        "Survey, March\nBy us, v2\nwho;opinion\nAna;Fast, quiet and small.\nBo;The lid leaks, sadly.\n",
        'comments,kind,opinion\n3,review,"Fast, quiet and small."\n0,review,"The lid leaks, sadly."\n',
    ],
)
def test_an_obvious_text_column_is_found_with_or_without_a_header(table, content):
    sources = table(content)
    assert texts(sources) == ["Fast, quiet and small.", "The lid leaks, sadly."]
    assert [source.id for source in sources] == ["a.csv#1", "a.csv#2"]


def test_two_columns_of_prose_need_an_option(table):
    content = "Pros,Cons\nIt boils very fast,The lid leaks a lot\n"
    with pytest.raises(ValueError, match="'Pros', 'Cons' with --text-column"):
        table(content)
    assert table(content, text_column="cons")[0] == Source(
        "The lid leaks a lot", "a.csv#1", meta={"Pros": "It boils very fast"}
    )
    with pytest.raises(ValueError, match="no date column 'when'. The columns are 'Pros', 'Cons'"):
        table(content, text_column="cons", date_column="when")


def test_terse_comments_are_not_taken_for_the_text_beside_them(table):
    with pytest.raises(ValueError, match="'opinion', 'comment' with --text-column"):
        table("opinion,comment\nThe lid leaks a lot,checked\n")


def test_quotation_marks_in_plain_tsv_are_text(table):
    assert texts(table('id\ttext\n1\t"Great" is too kind.\n', "a.tsv")) == ['"Great" is too kind.']


def test_a_cell_may_be_long(table):
    assert texts(table("text\n" + "word " * 50_000)) == [("word " * 50_000).strip()]


def test_nested_json_values_are_named_by_their_path(table):
    (source,) = table('{"a": {"b": ["One.", "Two."]}, "tags": [1]}\n', "a.jsonl", text_column="a.b")
    assert (source.text, source.meta) == ("One.\n\nTwo.", {"tags": [1]})


def test_rows_without_text_are_reported_and_other_cells_may_be_empty(table):
    with pytest.warns(UserWarning, match="no text in 'text': line 3"):
        assert table("id,date,rating,text\n,,n/a,Good.\nb,2024-03-01,4,\n") == [Source("Good.", "a.csv#1")]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", 'id,text\n1,"Never closed\n2,Fine.\n', "quotation mark in the row at line 2"),
        ("a.csv", "id,text\n1,Fine.\n2,Fast, quiet.\n", "line 3 has 3 cells and the header has 2"),
        ("a.csv", "text,date\nFine.,soon\n", "Line 2: The date 'soon'"),
        ("a.csv", "text,date\nFine.,March 3\n", "Line 2: The date 'March 3'"),
        ("a.csv", "text,date\nFine.,13/01/2024\nGood.,01/13/2024\n", "Line 3: .* no date in dmy order"),
        ("a.csv", "text,date\nFine.,9:30 01/02/2024\n", "Line 2: The date '9:30"),
        ("a.csv", "text,rating\nFine.,good\n", "Line 2: The rating 'good'"),
        ("a.jsonl", '{"text": "A."}\n{"text": }\n', "line 2 is not valid JSON"),
        ("a.jsonl", '{"text": "A."}\n7\n', "line 2 is not an object"),
        ("a.json", '[{"text": "A \\ud800."}]', "Record 1: .*lone surrogate"),
        ("a.json", '{"a": [{"text": "A."}], "b": [{"text": "B."}]}', "several lists of records: 'a', 'b'"),
        ("a.json", '{"text": "A.", "a":' + "[" * 101 + "]" * 101 + "}", "nested more than 100"),
        ("a.json", "[" * 100_000, "nested more than 100"),
    ],
    ids=lambda value: value[:30],
)
def test_a_broken_table_is_refused_with_its_place(table, name, content, message):
    with pytest.raises(ValueError, match=f"{name}: .*{message}"):
        table(content, name)


@pytest.mark.parametrize(
    ("spelling", "date"),
    [
        ("March 1st, 2024", "2024-03-01"),
        ("1 Maret 2024", "2024-03-01"),
        ("1. März 2024", "2024-03-01"),
        ("2024年3月1日", "2024-03-01"),
        ("01-Mar-24", "2024-03-01"),
        ("2024/3/1", "2024-03-01"),
        ("20240301", "2024-03-01"),
        ("45352", "2024-03-01"),
        ("1709251200", "2024-03-01"),
        ("3/15/2024 2:30 PM", "2024-03-15T14:30:00"),
        ("Fri, 01 Mar 2024 09:00:00 GMT", "2024-03-01T09:00:00"),
        ("March 2024", "2024-03"),
        ("2024", "2024"),
    ],
)
def test_dates_become_iso_dates_with_no_part_made_up(table, spelling, date):
    assert table(f'text,date\nFine.,"{spelling}"\n')[0].date == date


def test_an_ambiguous_date_needs_an_order_or_another_row(table):
    content = "text,date\nFine.,01/02/2024\n"
    with pytest.raises(ValueError, match="could be 2024-01-02 or 2024-02-01.*--date-order"):
        table(content)
    assert table(content, date_order="mdy")[0].date == "2024-01-02"
    assert table(content + "Good.,13/02/2024\n")[0].date == "2024-02-01"
    assert table(content, date_column="")[0].meta == {"date": "01/02/2024"}


def test_a_repeated_id_is_an_error_only_in_a_named_column(table):
    content = "id,text\nk,Good.\nk,Bad.\n"
    assert [(source.id, source.meta) for source in table(content)] == [
        ("a.csv#1", {"id": "k"}),
        ("a.csv#2", {"id": "k"}),
    ]
    with pytest.raises(ValueError, match="'k' is at both line 2 and line 3"):
        table(content, id_column="id")


def test_groups_span_files_and_keep_ids_apart(tmp_path):
    (tmp_path / "a.csv").write_text("id,Product,text\n1,Kettle,Good.\n2,Toaster,Bad.\n3,,Odd.\n")
    (tmp_path / "b.jsonl").write_text('{"id": 1, "product": "Kettle", "text": "Fine."}')
    groups = read_groups(tmp_path, by="product")
    assert {name: [source.id for source in sources] for name, sources in groups.items()} == {
        "Kettle": ["a.csv#1", "b.jsonl#1"],
        "Toaster": ["2"],
        "": ["3"],
    }
    (tmp_path / "c.txt").write_text("Notes.")
    with pytest.raises(ValueError, match="c.txt: It is not a table"):
        read_groups(tmp_path, by="product")


def test_reading_leaves_the_csv_modules_limit_alone(table):
    limit = csv.field_size_limit()
    assert len(table("text\n" + "a" * (limit + 1))[0].text) == limit + 1
    assert csv.field_size_limit() == limit


ANSWERS = ["The wait was too long.", "Staff were kind to me."]


@pytest.mark.parametrize(
    "content",
    [
        'EndDate,Q2\nEnd Date,Why that score?\n"{""ImportId"":""endDate""}","{""ImportId"":""QID2""}"\n'
        "2024-03-01,@0\n2024-03-02,@1",
        "EndDate,Progress,Q2\nEnd Date,Progress,Say what went wrong.\n2024-03-01,100,@0\n2024-03-02,90,@1",
        "Respondent ID,Gender,,Say what went wrong.\n,Female,Male,Open-Ended Response\n7,F,,@0\n8,,M,@1",
        "Ward,Give us a mark out of ten,Say what went wrong for you today.\nA,3,@0\nB,9,@1",
        "Name,Anything else that we should know about\nAna,@0\nBo,@1",
        "Tell us about your stay in a few words.\n@0\n@1",
        "Verbatim\n@0\n@1",
        "Ana,@0\nBo,@1",
        "Ana,n/a,@0\nBo,4,@1",
        "title,stars,text\nTitle,n/a,@0\nFine,4,@1",
    ],
)
def test_questions_are_no_sources_and_answers_are_no_header(table, content):
    assert texts(table(content.replace("@0", ANSWERS[0]).replace("@1", ANSWERS[1]))) == ANSWERS


def test_a_surveys_column_may_be_named_by_its_question(table):
    content = f"Progress,Q1,Q2\nProgress,What went badly?,What went well?\n100,{ANSWERS[0]},{ANSWERS[1]}\n"
    with pytest.raises(ValueError, match=r"'Q1' \(What went badly\?\), 'Q2'"):
        table(content)
    assert texts(table(content, text_column="Q2")) == ANSWERS[1:]
    assert texts(table(content, text_column="what went well")) == ANSWERS[1:]


@pytest.mark.parametrize("first", ["Too noisy", "Slow response", "Great"])
def test_a_first_row_that_could_be_a_header_is_not_dropped(table, first):
    content = f"{first}\nFine\nThe fan rattles at night.\n"
    with pytest.raises(ValueError, match=f"'{first}', could be a header or a source"):
        table(content)
    assert len(table(content, text_column="1")) == 3
    assert len(table(content, text_column=first)) == 2


def test_a_question_among_questions_is_no_header(table):
    assert len(table("Where is the card I ordered?\nHow do I top up?\nWhy was I charged twice?\n")) == 3


@pytest.mark.parametrize(
    "content",
    [
        "userName,content,score,at,replyContent\nAna,@,2,2024-03-01 09:00:00,We are sorry to hear that.",
        "Review Submit Date and Time,Star Rating,Review Text,Developer Reply Text\n"
        "2024-03-01T09:00:00,2,@,We are sorry to hear that.",
        "createdDate,rating,body\n2024-03-01T09:00:00,2,@",
    ],
)
def test_app_stores_columns_are_known(table, content):
    (source,) = table(content.replace("@", "It logs me out daily."))
    assert (source.text, source.date, source.rating) == ("It logs me out daily.", "2024-03-01T09:00:00", 2)


def test_votes_and_seconds_are_no_ratings_or_dates(table):
    (source,) = table("body,score,time\nNice post.,212,45000\n")
    assert (source.rating, source.date, source.meta) == (None, None, {"score": "212", "time": "45000"})


def test_notes_beside_other_prose_need_an_option(table):
    with pytest.raises(ValueError, match="'Complaint', 'Comments' with --text-column"):
        table("Complaint,Comments\nThe fan rattles at night.,Refunded in full on Monday.\n")
    assert texts(table("Product,Comment\nQuiet Desk Fan 30 cm,It rattles all night long.\n")) == [
        "It rattles all night long."
    ]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("Loud<BR/><br />It&#39;s <b>hot</b> &amp; slow", "Loud\n\nIt's hot & slow"),
        ("<p>One</p><p class='a'>Two <a href='x'>links</a></p>", "One\n\nTwo links"),
        ("Now <s>$9</s>$7 for 10<sup>6</sup><script>x()</script>", "Now $7 for 10⁶"),
        ("Don&amp;#39;t", "Don't"),
        ("Use the <b> tag if a <5 or b >3", "Use the <b> tag if a <5 or b >3"),
        (
            "Mail <ana@example.org><br>x?a=1&copy=2 R&D; &notes;",
            "Mail <ana@example.org>\nx?a=1&copy=2 R&D; &notes;",
        ),
    ],
)
def test_markup_in_a_cell_is_read_as_a_browser_shows_it(table, cell, text):
    assert texts(table(f'text\n"{cell}"\n')) == [text]


def test_two_stray_quotation_marks_in_tsv_swallow_no_rows(table):
    content = 'id\ttext\tstars\n1\t"Big\t5\n2\tDim\t2\n3\tOnly 9"\t3\n'
    assert texts(table(content, "a.tsv")) == ['"Big', "Dim", 'Only 9"']
    assert texts(table('id\ttext\n1\t"Big\nand ""dim"""\n', "a.tsv")) == ['Big\nand "dim"']


@pytest.mark.parametrize("other", ["8/10", "80%", "9"])
def test_ratings_on_two_scales_are_refused(table, other):
    content = f"text,rating\nGood.,4/5\nFine.,{other}\n"
    with pytest.raises(ValueError, match="different scales: out of 5 at line 2 .* at line 3"):
        table(content)
    assert len(table(content, rating_column="")) == 2


def test_sheets_must_share_a_scale_unless_they_are_summarized_apart(workbook, tmp_path):
    header = ["site", "text", "rating"]
    sheets = {
        "Shop": [header, ["shop", "Good.", 5], ["shop", "Bad.", 1]],
        "Agent": [header, ["agent", "Good.", 9], ["agent", "Bad.", 4]],
    }
    with pytest.raises(ValueError, match="up to 5 in a.xlsx#Shop, but up to 9 in a.xlsx#Agent"):
        workbook(sheets)
    assert list(read_groups(tmp_path / "a.xlsx", by="site")) == ["shop", "agent"]


def test_a_merged_cell_holds_for_each_of_its_rows_and_a_merged_text_counts_once(tmp_path):
    book = openpyxl.Workbook()
    rows = [["Spring"], ["Item", "Review"], [None, "Stars", "Text"], ["Fan", 2, "Loud."], [None, 5, "Cool."]]
    for row in [[], *rows, ["Lamp", 4, "Bright."], [None, 4]]:
        book.active.append([None, *row])
    for cells in ("B2:D2", "B3:B4", "C3:D3", "B5:B6", "B7:B8", "D7:D8"):
        book.active.merge_cells(cells)
    book.save(tmp_path / "a.xlsx")
    groups = read_groups(tmp_path / "a.xlsx", by="item")
    assert {item: [(s.text, s.rating) for s in sources] for item, sources in groups.items()} == {
        "Fan": [("Loud.", 2), ("Cool.", 5)],
        "Lamp": [("Bright.", 4)],
    }


def test_a_strict_workbook_is_read(workbook, table, tmp_path):
    expected = workbook({"Data": [["text"], ["Good."]]})
    strict = io.BytesIO()
    with zipfile.ZipFile(tmp_path / "a.xlsx") as usual, zipfile.ZipFile(strict, "w") as archive:
        for name in usual.namelist():
            pattern = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006"
            archive.writestr(name, re.sub(pattern, rb"purl.oclc.org/ooxml/\1", usual.read(name)))
    assert table(strict.getvalue(), "a.xlsx") == expected


def test_an_empty_workbook_is_not_called_corrupt(workbook, table):
    for attempt in (lambda: workbook({}), lambda: table(b"", "a.xlsx")):
        with warnings.catch_warnings(action="error"), pytest.raises(Exception, match="no text"):
            attempt()


def test_files_must_share_a_scale(tmp_path):
    (tmp_path / "a.csv").write_text("text,rating\nGood.,5\nBad.,1\n")
    (tmp_path / "b.csv").write_text("text,rating\nGood.,9\nBad.,4\n")
    with pytest.raises(ValueError, match="up to 5 in a.csv, but up to 9 in b.csv"):
        read(tmp_path)
    (tmp_path / "a.csv").write_text("text,rating\nFair.,5/10\nBad.,1/10\n")
    assert [source.rating for source in read(tmp_path)] == [5, 1, 9, 4]

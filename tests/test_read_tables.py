import datetime
import json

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
        "Notes": [["Exported from the shop on Monday."]],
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

"""Baskets per line, JSON cells, JSON Lines, workbooks and pipes give the right cells."""

import datetime
import gzip
import io
import os
import sys
import threading

import duckdb
import openpyxl
import pytest

from assoc_orchestrator.inputs.readers import file_source
from assoc_orchestrator.runtime.errors import AssocError

BASKETS = [["whole milk", "00123"], ["tea"], ["a", "b", "café"]]
RAGGED = "whole milk,00123\ntea\na,b,café\n"
JSON_CELL = '{"bread":2.0,"12\\" jam":1.0}'
DOUBLED = '"' + JSON_CELL.replace('"', '""') + '"'
ESCAPED = '"' + JSON_CELL.replace("\\", "\\\\").replace('"', '\\"') + '"'


@pytest.fixture
def read(tmp_path, monkeypatch):
    def read(content, name="data.csv", wanted=(), **options):
        data = content.encode() if isinstance(content, str) else content
        if name == "-":
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        elif data is not None:
            (tmp_path / name).write_bytes(data)
        pattern = name if name == "-" else str(tmp_path / name)
        source = file_source(pattern, wanted=wanted, scratch=lambda: tmp_path, **options)
        table = duckdb.sql(f"from {source.relation}")
        return [dict(zip(table.columns, row, strict=True)) for row in table.fetchall()]

    return read


@pytest.fixture
def baskets(read):
    def baskets(*arguments, **options):
        rows = read(*arguments, shape="rows", **options)
        assert all(list(row) == ["items"] for row in rows)
        return [row["items"] and list(filter(None, row["items"])) for row in rows]

    return baskets


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("name", ["data.csv", "data.txt", "-"])
@pytest.mark.parametrize(
    "content",
    [
        RAGGED,
        RAGGED.replace(",", ";").replace("\n", "\r\n \r\n"),
        RAGGED.replace(",", "\t"),
        RAGGED.encode("utf-8-sig"),
        RAGGED.replace(",", " , "),
        "sep=:\n" + RAGGED.replace(",", ":"),
        gzip.compress(RAGGED.encode()),
        "whole milk,00123,\ntea,,\na,b,café",
        '"whole milk", "00123"\n" tea"\na,"b" ,café\n',
        workbook(Baskets=BASKETS),
    ],
    ids=range(10),
)
def test_a_line_is_a_basket(baskets, content, name):
    assert baskets(content, name) == BASKETS


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        ("a.dat", "0 1 2 \n3  4 \n", [["0", "1", "2"], ["3", "4"]]),
        ("a.dat", "0 1\n2 3\n", [["0", "1"], ["2", "3"]]),
        ("a.txt", '"a b" c\nd\n', [["a b", "c"], ["d"]]),
        ("a.csv", "whole milk\ntea\n", [["whole milk"], ["tea"]]),
        ("a.txt", "a b\n" * 20_000 + "c,d\n", [["a b"]] * 20_000 + [["c", "d"]]),
        ("a.csv", 'a,"b,""c"""\n,,\n#d\n', [["a", 'b,"c"'], None, ["#d"]]),
        ("a.csv", 'a,"b\nc"\n\n,\n12" pie\n', [["a", "b\nc"], None, ['12" pie']]),
        ("a.csv", "I1,I2\nI2\n", [["I1", "I2"], ["I2"]]),
        ("a.csv", "0,1,2\n3,4\n", [["0", "1", "2"], ["3", "4"]]),
    ],
    ids=range(9),
)
def test_awkward_baskets(baskets, name, content, expected):
    assert baskets(content, name) == expected


@pytest.mark.parametrize("names", ["item1,item2", "Item 1,Item 2", "V1,V2", "0,1"])
@pytest.mark.parametrize("title", ["", "Sales\n\n"])
def test_numbered_names_are_a_header(read, names, title):
    rows = read(f"{title}{names}\na,b\nc,\n", shape="rows")
    assert list(rows[0]) == names.split(",")
    assert [list(row.values()) for row in rows] == [["a", "b"], ["c", None]]


def test_an_index_is_not_an_item(read):
    assert read(",0,1\n0,a,b\n1,c,\n", shape="rows")[0] == {"0": "a", "1": "b"}


def test_header_overrides_detection(read, baskets):
    assert read("x,y\na,b\n", shape="rows", header=True) == [{"x": "a", "y": "b"}]
    assert read("x,y\na,b\n", shape="rows", wanted=["x"]) == [{"x": "a", "y": "b"}]
    assert baskets("V1,V2\na,b\n", header=False) == [["V1", "V2"], ["a", "b"]]
    assert read("1,a\n", header=False) == [{"column_1": "1", "column_2": "a"}]


@pytest.mark.parametrize("cell", [DOUBLED, ESCAPED])
def test_json_cells(read, cell):
    assert read(f"id,x\n17,{cell}\n", shape="list") == [{"id": "17", "x": JSON_CELL}]
    assert read(f"{cell}\n{cell}\n", shape="list") == [{"items": JSON_CELL}] * 2
    assert read(f"16,\n17,{cell}\n", shape="list", wanted=["items"]) == [
        {"column_1": "16", "items": None},
        {"column_1": "17", "items": JSON_CELL},
    ]


@pytest.mark.parametrize("wanted", [["x"], []])
@pytest.mark.parametrize("cell", ['"a, b"', "a, b"])
def test_one_column_of_lists(read, cell, wanted):
    rows = read(f"x\n{cell}\n\nc\n{cell}\n", shape="list", wanted=wanted)
    assert rows == [{"x": "a, b"}, {"x": "c"}, {"x": "a, b"}]


@pytest.mark.parametrize("name", ["a.jsonl", "-"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: b"\xef\xbb\xbf" + data])
def test_json_lines(read, name, pack):
    early = b'{"id": 1, "day": "2024-01-02", "tags": [1], "counts": {"a": 2.0}}\n' * 30_000
    rows = read(pack(early + b'\n{"id": "00123", "tags": ["x"], "late": true}'), name)
    assert rows[-2:] == [
        {"id": "1", "day": "2024-01-02", "tags": ["1"], "counts": '{"a":2.0}', "late": None},
        {"id": "00123", "day": None, "tags": ["x"], "counts": None, "late": "true"},
    ]


def test_workbook(read):
    day = datetime.date(2024, 1, 2)
    sales = [["Sales"], [], ["id", "item"], [123, "00123"], [], [1.5, "a,\nb"], [day, True]]
    book = workbook(Sales=sales, Other=[["id"], [7]])
    rows = [tuple(row.values()) for row in read(book, "a.xlsx", ["id", "item"])]
    assert rows == [("123", "00123"), ("1.5", "a,\nb"), ("2024-01-02", "true")]
    assert read(book, "a.xlsx", sheet="other") == [{"id": "7"}]


def test_a_missing_extra_is_named(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    monkeypatch.delitem(sys.modules, "assoc_orchestrator.inputs.readers.excel", raising=False)
    with pytest.raises(AssocError, match=r"assoc-rules with \[excel\]"):
        read(workbook(A=BASKETS), "a.xlsx")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no mkfifo")
def test_parquet_through_a_pipe(read, tmp_path):
    duckdb.sql("select 1 as id").write_parquet(str(tmp_path / "a.parquet"))
    os.mkfifo(pipe := tmp_path / "pipe")
    data = (tmp_path / "a.parquet").read_bytes()
    threading.Thread(target=pipe.write_bytes, args=[data], daemon=True).start()
    assert read(None, "pipe") == [{"id": 1}]


@pytest.mark.parametrize(
    ("content", "name", "options", "message"),
    [
        (RAGGED, "a.csv", {"wanted": ["id"]}, "looks like `shape` rows"),
        ("1 2\n3\n", "a.dat", {}, "looks like `shape` rows"),
        ('a\nb,"c\nd\n', "a.csv", {"shape": "rows"}, "Line 2 .* not closed"),
        ('{"a": 1}\n\n{"a": \n{"a": 1}', "a.jsonl", {}, "Line 3 .* malformed"),
        ('{"a": 1}\n[1]\n', "-", {}, "^Line 2 of standard input"),
        ('{"a": 1}\n{"A": 1}\n', "a.jsonl", {}, "both the keys"),
        ("", "-", {}, "^standard input is empty"),
        (workbook(A=BASKETS), "a.xlsx", {"sheet": "B"}, "`sheet` can be Sheet, A"),
        (RAGGED, "a.csv", {"sheet": "B"}, "`sheet` is for Excel"),
    ],
    ids=range(9),
)
def test_a_mistake_gets_a_sentence(read, content, name, options, message):
    with pytest.raises(AssocError, match=message):
        read(content, name, **options)


@pytest.mark.parametrize("start", ["", "\ufeff"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_basket_may_have_an_inch_mark_and_an_item_of_two_lines(read, start, end):
    text = start + '"gift\nbox",7" pie\ntea, "a ""b""\n\nc" ,jam\n'.replace("\n", end)
    baskets = [row["items"] for row in read(text, shape="rows", header=False)]
    assert baskets == [["gift\nbox", '7" pie'], ["tea", 'a "b"\n\nc', "jam"]]


def test_a_later_inch_mark_does_not_close_a_stray_quote(read):
    with pytest.raises(AssocError, match=r"Line 3 of a\.csv has a quote that is not closed"):
        read('"gift\nbox"\n"tea,jam\nbuns\n7" pie,tea\n', "a.csv", shape="rows", header=False)


def test_a_later_quoted_cell_does_not_close_a_stray_quote(read):
    with pytest.raises(AssocError, match=r"Line 2 of a\.csv has a quote that is not closed"):
        read('order,item\n1,"jam\n2,tea\n3,"tea, green"\n', "a.csv")

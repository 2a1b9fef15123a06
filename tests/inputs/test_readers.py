"""Files as people save them give the right cells, or a sentence that says what is wrong."""

import gzip
import subprocess
import sys

import duckdb
import pytest

from assoc_orchestrator.engines.read_errors import explain_read_error
from assoc_orchestrator.inputs.readers import file_source
from assoc_orchestrator.runtime.errors import AssocError

CLEAN = "order,item\n1,café\n1,tea\n2,00123\n"
ROWS = [("1", "café"), ("1", "tea"), ("2", "00123")]
# Enough rows to put what follows them beyond the sample of the head and the first chunk.
FILLER_ROWS = 60_000
LONG_START = b"order,item\n" + b"1,water\n" * FILLER_ROWS


@pytest.fixture
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("scratch")


@pytest.fixture
def write(tmp_path):
    def write(content, name="orders.csv"):
        file = tmp_path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    return write


@pytest.fixture
def write_parquet(write):
    def write_parquet(query, name="orders.parquet"):
        plain = write(b"", "staged")
        duckdb.sql(query).write_parquet(str(plain))
        return plain.replace(write(b"", name))

    return write_parquet


@pytest.fixture
def relation(scratch):
    def relation(pattern, wanted=("order", "item"), **options):
        source = file_source(str(pattern), wanted=wanted, scratch=lambda: scratch, **options)
        return source.relation

    return relation


@pytest.fixture
def read(relation):
    def read(pattern, **options):
        query = f'select "order", item from {relation(pattern, **options)} as source_rows'
        try:
            with duckdb.connect() as connection:
                return connection.execute(query).fetchall()
        except duckdb.Error as error:
            raise AssocError(explain_read_error(str(error))) from error

    return read


SPELLINGS = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "pipes": CLEAN.replace(",", "|"),
    "sep line": "sep=:\r\n" + CLEAN.replace(",", ":"),
    "sep line after a mark": "\ufeffsep=;\n" + CLEAN.replace(",", ";"),
    "utf-8 mark": CLEAN.encode("utf-8-sig"),
    "utf-8 mark and quotes": '\ufeff"order","item"\n"1","café"\n"1","tea"\n"2","00123"',
    "gzip": gzip.compress(CLEAN.encode()),
    "gzip in two members": gzip.compress(CLEAN[:13].encode()) + gzip.compress(CLEAN[13:].encode()),
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "mixed line ends": "order,item\r\n1,café\n1,tea\r2,00123",
    "cr and lf in turn": "order,item\r1,café\n1,tea\r2,00123\n",
    "titles": 'Sales; by "region\nMade on 1 May, at noon\n\n' + CLEAN,
    "padded titles": "Sales,\n,\n" + CLEAN,
    "title that names a column": "Item,\n" + CLEAN,
    "blank lines": "\n\n" + CLEAN.replace("\n", "\n\n"),
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "trailing delimiters in rows": "order,item\n1,café,\n1,tea,,\n2,00123\n",
    "trailing delimiters in the header": CLEAN.replace("item", "item,,"),
    "trailing delimiters and spaces": CLEAN.replace("\n", ", \n"),
    "spaces": " ORDER , Item \n 1 ,  café\n1,tea   \n2 , 00123 \n",
    "no-break spaces": "order,item\xa0\n1,\xa0café\n1,tea\xa0\n2,00123\n",
    "spaces around quotes": '  "order" ,  "item"\n   "1",   "café"  \n1, "tea" \n2,"00123 "\n',
    "spaces around quotes, crlf": 'order,item\r\n1,"café"  \r\n1, "tea" \r\n2,"00123"\r\n',
    "decimal commas": "order;a;b;item\n1;1,5;2,5;café\n1;1,5;2,5;tea\n2;1,5;2,5;00123\n",
    "odd names": 'order,,n,N,n_4,"a ""b\nc",item\n1,,,,,,café\n1,,,,,,tea\n2,,,,,,00123\n',
    "nameless last column": "order,item,\n1,café,\n1,tea,note\n2,00123,\n",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_rows(read, write, spelling):
    assert read(write(SPELLINGS[spelling])) == ROWS


@pytest.mark.parametrize("item", ["123", "1E5", "NA", "null", "#1", '12" pizza', "it's", "a\\"])
def test_cells_are_text(read, write, item):
    assert read(write(f"item,order\n{item},1\n{item},2\n")) == [("1", item), ("2", item)]


@pytest.mark.parametrize("start", [b"order,item\n", LONG_START], ids=["early", "late"])
@pytest.mark.parametrize(
    ("end", "rows"),
    [
        ("2,café €\n".encode(), [("2", "café €")]),
        (b"2,a\r\n3,b\r4,c", [("2", "a"), ("3", "b"), ("4", "c")]),
        (b"2\n,\n3,b\n", [("2", None), (None, None), ("3", "b")]),
        (b'2,"a\nb"\n3\n', [("2", "a\nb"), ("3", None)]),
        (b'2,a\n3,  ""', [("2", "a"), ("3", None)]),
        (b'2,"a\nb,"\n', [("2", "a\nb,")]),
        (b'2,   "a,b"\n3,"c\nd"\n', [("2", "a,b"), ("3", "c\nd")]),
        (b'2,"a,  ""b"", c"\n3,"d\ne"\n', [("2", 'a,  "b", c'), ("3", "d\ne")]),
    ],
)
def test_surprises_are_read_wherever_they_come(read, write, start, end, rows):
    filler = [("1", "water")] * (start.count(b"\n") - 1)
    assert read(write(start + end)) == filler + rows


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("name", ["orders.csv", "orders.jsonl"])
@pytest.mark.parametrize(
    ("encoding", "mark", "item"),
    [
        ("cp1250", "", "masło"),
        ("cp1252", "", "café €"),
        ("cp932", "", "寿司"),
        ("utf-16", "", "café"),
        ("utf-16-be", "\ufeff", "café"),
        ("utf-16-le", "", "tea"),
        ("utf-16-be", "", "tea"),
    ],
)
def test_other_encodings_must_be_named(read, write, pack, name, encoding, mark, item):
    text = f"order,item\n1,{item}\n" if "csv" in name else f'{{"order": 1, "item": "{item}"}}\n'
    file = write(pack((mark + text).encode(encoding)), name)
    with pytest.raises(AssocError, match=r"is not UTF-8 text.* `encoding` .* cp1252 .* utf-16"):
        read(file)
    assert read(file, encoding=encoding) == [("1", item)]


def test_another_encoding_is_noticed_however_late(read, write):
    file = write(LONG_START + "2,masło\n".encode("cp1250"))
    with pytest.raises(AssocError, match=r"orders\.csv is not UTF-8 text.* `encoding`"):
        read(file)
    assert read(file, encoding="cp1250")[FILLER_ROWS:] == [("2", "masło")]


def test_long_utf16_file(read, write):
    text = LONG_START.decode() + "2,寿司🍣\n"
    assert read(write(text.encode("utf-16")), encoding="utf-16")[FILLER_ROWS:] == [("2", "寿司🍣")]


def test_long_utf8_file_with_cr_line_ends(read, write):
    assert read(write("order,item\r" + "1,寿司🍣\r" * 90_000)) == [("1", "寿司🍣")] * 90_000


@pytest.mark.parametrize("content", ["order,item", "order,item\r\n", "Sales\norder,item\n"])
def test_header_alone_gives_no_rows(read, write, content):
    assert read(write(content)) == []


@pytest.mark.parametrize("wanted", [[], ["ordr", "itm"], ["order", "itm"]])
@pytest.mark.parametrize("title", ["", "Sales, May\n\n", "Sales;;\n"])
def test_header_is_found_without_the_right_names(relation, write, wanted, title):
    file = write(title + "order;item;price\n1;tea;1,5\n2;milk;\n3;egg;\n4;jam;\n")
    assert duckdb.sql(f"from {relation(file, wanted)}").columns == ["order", "item", "price"]


def test_options_override_detection(read, write):
    file = write("order:item\n1:чай, кофе\n".encode("cp1251"))
    assert read(file, delimiter=":", encoding="cp1251") == [("1", "чай, кофе")]
    assert read(write(CLEAN.replace(",", "\t")), delimiter="\\t") == ROWS


@pytest.mark.parametrize("options", [{"skip": -1}, {"delimiter": '"'}, {"encoding": "x"}])
def test_bad_option_is_named(read, write, options):
    with pytest.raises(AssocError, match=f"`{next(iter(options))}` must"):
        read(write(CLEAN), **options)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("order,item\n1,a\n2,b,c\n", r"Line 3 of .*orders.csv \('2,b,c'\) has more cells"),
        ("order,item,n\n1,a,1\n2,b,c,1\n", "Line 3 .* has more cells"),
        ("order,item,\n1,a,\n2,b,c,\n", "Line 3 .* has more cells"),
        ("order,item\n1,a\n2,b,,,c\n", "Line 3 .* has more cells"),
        ("Sales\n\norder,item\n1,a\n2,b,c\n", "Line 5 of orders.csv .* has more cells"),
        ("order,item\r\n\r\n1,a\r\n2,b,c\r\n", "Line 4 .* has more cells"),
        (LONG_START + b"2,b,c", f"Line {FILLER_ROWS + 2} .* has more cells"),
        ('order,item\n1,a\n2,"b\n3,c\n', "Line 3 .* quote that is not closed"),
        ('order,item\n1,a\n2,"b\n3,"c"\n', "Line 3 .* quote that is not closed"),
        ('order,item\n1,a\n2,"b', "Line 3 .* quote that is not closed"),
        ('order,item,note\n1,a,"b\n3,c,d\n', "Line 2 .* quote that is not closed"),
        (b'order,item\n1,"a\n' + LONG_START * 20, "Line 2 .* quote that is not closed"),
        ('order,item\n1,"a,"\n2,"b ""c""\n', "Line 3 .* quote that is not closed"),
        ('order,item\n1" x,"b\n', "Line 2 .* quote that is not closed"),
        (gzip.compress(b'order,item\n1,"a\n2,b\n', mtime=0), "Line 2 .* quote that is not closed"),
        (b'order,item\n1,"a\n' + LONG_START * 20 + b'2,b"\n', "Line 2 .* is too long"),
        ("order,item\n1,a\0b\n" + "2,whole milk\n" * 30, "line 2 has a zero byte"),
        ("order,item,Item\n1,a,b\n", 'several columns named "item"'),
        ("", "is empty"),
        ("\ufeff\n \n", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "is not UTF-8 text"),
        (b"PK\x03\x04\x14\0\0\0\x08\0", "not an Excel workbook"),
        (gzip.compress(LONG_START, mtime=0)[:-20], "damaged or cut short"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_bad_file_gets_a_sentence(read, write, content, message):
    with pytest.raises(AssocError, match=message):
        read(write(content))


@pytest.mark.parametrize("name", ["a[1]", "a*", "a?", 'it\'s "a"', "{a,b}", "item=x/a"])
def test_literal_name_is_not_a_glob(read, write, write_parquet, name):
    write("order,item\n9,decoy\n", "a1.CSV")
    write_parquet("select 9 as order, 'decoy' as item", "a1.PARQUET")
    assert read(write(CLEAN, f"{name}.CSV")) == ROWS
    assert read(write_parquet("select 1 as order, 'a' as item", f"{name}.PARQUET")) == [(1, "a")]


def test_home_folder(read, write, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    write(CLEAN)
    assert read("~/orders.csv") == read("~/*.csv") == ROWS


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("no.csv", "no file or folder"), ("*.csv", "No file matches"), ("", "has no data files")],
)
def test_nothing_to_read(read, write, tmp_path, pattern, message):
    write("notes", "README.md")
    with pytest.raises(AssocError, match=message):
        read(tmp_path / pattern)


@pytest.mark.parametrize("pattern", ["*.csv*", ""])
def test_files_are_matched_by_column_name(read, write, tmp_path, pattern):
    write("order,item\n1,a\n", "1.csv")
    write("order,item\r\n2,b\r\n", "2.csv")
    write(gzip.compress(b"ITEM;price;Order\nc;9;3\n"), "3.csv.gz")
    write("Notes on the files", "README.txt")
    assert sorted(read(tmp_path / pattern)) == [("1", "a"), ("2", "b"), ("3", "c")]


def test_file_without_a_wanted_column_is_named(read, write, write_parquet, tmp_path):
    write(CLEAN, "1.csv")
    write("order,product\n1,a\n", "2.csv")
    write_parquet("select 1 as order, 'a' as item", "1.parquet")
    write_parquet("select 1 as order, 'a' as product", "2.parquet")
    for suffix in ("csv", "parquet"):
        with pytest.raises(AssocError, match=f'2.{suffix} has no column named "item"'):
            read(tmp_path / f"*.{suffix}")
    with pytest.raises(AssocError, match="mixes formats"):
        read(tmp_path)


@pytest.mark.parametrize("pattern", ["parts", "parts/*", "parts/**/*.parquet"])
def test_parquet_parts(read, write, write_parquet, tmp_path, pattern):
    write_parquet("select 1 as order, 5 as n", "parts/item=007/0.parquet")
    write_parquet('select 5 as n, 2 as "ORDER"', "parts/item=7/0.parquet")
    write("", "parts/_SUCCESS")
    write("x", "parts/item=7/.0.parquet.crc")
    assert sorted(read(tmp_path / pattern)) == [(1, "007"), (2, "7")]


def test_delta_table_is_refused(read, write, write_parquet, tmp_path):
    write_parquet("select 1 as order, 'a' as item")
    write("{}", "_delta_log/0.json")
    with pytest.raises(AssocError, match="Delta table"):
        read(tmp_path)


@pytest.mark.parametrize("length", [6, 60])
def test_damaged_parquet(read, write, write_parquet, length):
    start = write_parquet("select 1 as order, 'a' as item").read_bytes()[:length]
    with pytest.raises(AssocError, match=r"cut\.parquet is damaged or cut short"):
        read(write(start, "cut.parquet"))


def test_other_errors_are_not_explained():
    assert explain_read_error("Out of Memory Error: failed to allocate 1 GiB") is None


@pytest.mark.parametrize("content", [CLEAN, SPELLINGS["crlf"], SPELLINGS["utf-8 mark and quotes"]])
def test_clean_file_is_read_in_place_and_in_parallel(relation, write, scratch, content):
    sql = relation(write(content))
    assert "parallel = true" in sql
    assert list(scratch.iterdir()) == []
    plan = duckdb.sql(f"explain (format json) select item from {sql}").fetchall()[0][1]
    assert "cell_2" in plan
    assert "cell_1" not in plan


def test_parquet_needs_no_text_libraries(write_parquet):
    script = (
        "import sys; from assoc_orchestrator.inputs.readers import file_source;"
        "print(file_source(sys.argv[1], wanted=[], scratch=None).costly,"
        " {'gzip'} & set(sys.modules))"
    )
    command = [sys.executable, "-c", script, write_parquet("select 1 as item")]
    assert subprocess.check_output(command, text=True).strip() == "False set()"

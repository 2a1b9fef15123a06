"""Files and frames as people really have them: each is read right, or gets advice that works."""

import random
import re
import shlex

import pandas
import polars
import pyarrow
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assoc_orchestrator import AssocError, mine
from assoc_orchestrator.cli.options import respelled
from assoc_orchestrator.inputs.readers import file_source
from support import oracle
from support.command import assoc_rules, refusal
from support.tables import itemsets_of

ALL = {"min_count": 1, "max_size": 2}
BASKETS = [
    ["tea", "jam"],
    ["jam", "tea", "buns"],
    ["buns"],
    ["tea"],
    ["jam", "buns"],
    ["tea", "buns"],
]
KEYS = {"basket": "b", "item": "i"}


def written(folder, text, name="data.csv"):
    (folder / name).write_text(text.replace(" / ", "\n") + "\n", "utf-8")
    return folder / name


def assert_reads(source, baskets, **options):
    with mine(source, **ALL | options) as result:
        assert itemsets_of(result) == oracle.itemsets(baskets, 1, 2)
        assert result.summary["total_basket_count"] == len(baskets)
        return dict(result.summary)


def padded(baskets, filler="", width=3, quote=""):
    rows = ([f"{quote}{item}{quote}" for item in basket] for basket in baskets)
    return " / ".join(",".join(row + [filler] * (width - len(row))) for row in rows)


@pytest.mark.parametrize("header", [None, True])
@pytest.mark.parametrize("width", [3, 4])
def test_one_name_above_padded_rows_is_a_header(tmp_path, header, width):
    text = padded([["itemList"], *BASKETS], width=width)
    assert_reads(written(tmp_path, text), BASKETS, shape="rows", header=header)


def test_header_and_skip_win(tmp_path):
    file = written(tmp_path, padded([["caviar"], *BASKETS]))
    assert_reads(file, [["caviar"], *BASKETS], shape="rows", header=False)
    assert_reads(file, BASKETS[1:], shape="rows", header=False, skip=2)
    ragged = written(tmp_path, "tea / " + padded(BASKETS, width=0))
    assert_reads(ragged, BASKETS, shape="rows", header=True)
    repeated = written(tmp_path, 'b,i / a "title / b,i / 1,tea / 1,jam')
    assert_reads(repeated, [["tea", "jam"]], skip=2, **KEYS)


@pytest.mark.parametrize("word", ["NA", "NULL", "NaN"])
@pytest.mark.parametrize("names", ['"V1","V2","V3" / ', ""])
def test_bare_padding_is_no_item_but_a_quoted_word_is(tmp_path, word, names):
    baskets = [*BASKETS, ["tea", word]]
    file = written(tmp_path, names + padded(baskets, word, quote='"'))
    assert assert_reads(file, baskets, shape="rows")["missing_cells"] == 8
    kept = [[*basket, word] if len(basket) < 3 else basket for basket in BASKETS]
    assert_reads(file, [*kept, ["tea", word]], shape="rows", missing="")


@pytest.mark.parametrize("names", ["V1,V2,V3", "V3,V1,V2", "V1,V2,V7"])
def test_padding_is_found_where_every_cell_is_quoted(tmp_path, names):
    rows = [basket + ["NA"] * (3 - len(basket)) for basket in BASKETS]
    assert_reads(written(tmp_path, f"{names} / {padded(rows, quote='"')}"), BASKETS, shape="rows")


def test_the_command_says_what_it_took_for_padding(tmp_path):
    file = written(tmp_path, padded(BASKETS, "NA"))
    assert "7 cells with a word for no value such as NA (give --missing ''" in (
        assoc_rules("mine", file, "--shape", "rows").stdout
    )


KEYED = "1, 3, 4 / 2, 3, 4 / 3, 1 / 4, 1, 2 / 5, 3, 2"
KEYED_BASKETS = [["3", "4"], ["3", "4"], ["1"], ["1", "2"], ["3", "2"]]
LONG_LAST = [["a", "b"]] * 300 + [list("abcdef")]
# A file, the options that it is first given, the advice, other options to add, and its baskets.
ADVICE = {
    "lists without a header": (
        '"a, b" / "b, a" / "b, c"',
        "--shape list",
        "--no-header",
        "",
        [["a", "b"], ["b", "a"], ["b", "c"]],
    ),
    "a key first": (
        KEYED,
        "",
        "--shape rows, --no-header and --basket column_1",
        "",
        KEYED_BASKETS,
    ),
    "a key first in rows": (
        KEYED,
        "--shape rows",
        "--no-header, and --basket column_1",
        "",
        KEYED_BASKETS,
    ),
    "a long basket far down": (
        " / ".join(f"T{key},{','.join(basket)}" for key, basket in enumerate(LONG_LAST)),
        "--shape rows",
        "--no-header, and --basket column_1",
        "",
        LONG_LAST,
    ),
    "numbers without a header": (
        "196,242,3 / 186,302,3 / 196,377,1",
        "",
        "--no-header",
        "--basket column_1 --item column_2",
        [["242", "377"], ["302"]],
    ),
    "two colons": (
        "b::i / 1::tea / 1::a:b",
        "--basket b --item i",
        "--delimiter ::",
        "",
        [["tea", "a:b"]],
    ),
    "a title": (
        "# Sales / " + padded(BASKETS, width=0),
        "--shape rows",
        "--skip 1",
        "",
        BASKETS,
    ),
    "a pivot table": (
        "id,tea,jam,Grand Total / 1,1,1,2 / 2,1,,1",
        "--shape onehot",
        '--exclude-item "Grand Total"',
        "",
        [["tea", "jam"], ["tea"]],
    ),
    "a status on first lines": (
        "b,i,status / 1,tea,paid / 1,jam, / 2,tea,void / 2,buns, / 3,jam,paid",
        "--basket b --item i --where \"status = 'paid'\"",
        "--fill-down",
        "",
        [["tea", "jam"], ["jam"]],
    ),
    "a key on first lines": (
        "b,i / 1,tea / ,jam / 2,tea / ,buns / ,jam",
        "--basket b --item i",
        "--fill-down",
        "",
        [["tea", "jam"], ["tea", "buns", "jam"]],
    ),
}


@pytest.mark.parametrize("case", ADVICE)
def test_advice_works_when_it_is_followed(tmp_path, case):
    text, first, advice, more, baskets = ADVICE[case]
    command = ["mine", written(tmp_path, text), "--min-count", 1, *shlex.split(first)]
    assert advice in refusal(*command)
    followed = shlex.split(re.sub(",? and |, ", " ", f"{advice} {more}"))
    assoc_rules(*command, *followed, "--max-size", 2, "--out", tmp_path / "out")
    rows = pandas.read_parquet(tmp_path / "out" / "itemsets.parquet")
    found = dict(zip(map(tuple, rows["items"]), rows["basket_count"], strict=True))
    assert found == oracle.itemsets(baskets, 1, 2)


@pytest.mark.parametrize(
    ("name", "text", "tool"),
    [
        ("a.arff", "% note / @RELATION shop / @attribute tea {t} / @data / t,? / t,t", "ARFF"),
        ("a.txt", "@CONVERTED_FROM_TEXT / @ITEM=1=tea / 1 2 / 1", "SPMF"),
        ("a.txt", "1 -1 2 3 -1 -2 / 1 -1 -2", "SPMF's sequences"),
        ("a.txt", "3 5:4:1 3 / 1 2:9:4 5", "SPMF's utilities"),
        ("a.csv", "```csv / tea,jam / jam,tea / ```", "Markdown"),
        ("a.basket", "tea=2, jam / tea, buns", "Orange"),
    ],
)
@pytest.mark.parametrize("shape", ["lines", "rows"])
def test_other_tools_files_are_refused_by_name(tmp_path, name, text, tool, shape):
    with pytest.raises(AssocError, match=tool):
        mine(written(tmp_path, text, name), shape=shape)


def test_a_folder_is_read_whole_or_refused(tmp_path):
    written(tmp_path, "b,i / 1,tea / 1,jam", "may.csv")
    written(tmp_path, "b;i / 2;tea", "licenses_june.txt")
    written(tmp_path, "These are our sales.", "README.txt")
    assert_reads(tmp_path, [["tea", "jam"], ["tea"]], **KEYS)
    written(tmp_path, '{"b": 3, "i": "jam"}', "july.jsonl")
    with pytest.raises(AssocError, match="mixes formats"):
        mine(tmp_path, **KEYS)


def test_an_option_that_takes_one_value_is_not_given_twice(tmp_path):
    message = refusal("mine", "a.csv", "--where", "a > 1", "--where", "b > 1")
    assert "--where takes one value" in message


@pytest.mark.parametrize("kind", [list, set, tuple, frozenset])
def test_a_list_of_baskets(kind):
    assert_reads([*map(kind, BASKETS), kind()], [*BASKETS, []])
    assert_reads([kind([1, 2]), kind([2])], [[1, 2], [2]])
    assert_reads([kind([1.0, "a", None, float("nan")])], [["1", "a"]])


def test_a_series_of_baskets_and_a_list_of_records():
    assert_reads(pandas.Series(BASKETS), BASKETS, shape="list")
    assert_reads([{"b": 1, "i": "tea"}, {"b": 1, "i": "jam"}], [["tea", "jam"]], **KEYS)
    with pytest.raises(AssocError, match="a list or a set, but one is 'tea'"):
        mine(["tea", "jam"])


def test_columns_of_unusual_types_are_read_and_fail_no_run():
    frame = pandas.DataFrame({"b": [1, 1, 2], "i": ["tea", "jam", "tea"]}).assign(
        sparse=pandas.arrays.SparseArray([0, 7, 0]),
        cut=pandas.cut([1, 5, 1], [0, 2, 9]),
        month=pandas.period_range("2024-01", periods=3, freq="M"),
        span=pandas.interval_range(0, 3),
        wave=[1j, 2j, 3j],
    )
    assert_reads(frame, [["tea", "jam"], ["tea"]], **KEYS)
    assert_reads(frame, [[0, 7], [0]], basket="b", item="sparse")
    assert_reads(frame, [["(0, 2]", "(2, 9]"], ["(0, 2]"]], basket="b", item="cut")
    assert_reads(frame, [["2024-01", "2024-02"], ["2024-03"]], basket="b", item="month")
    wide = polars.DataFrame({"b": [1, 1], "i": polars.Series([2**100, 5], dtype=polars.Int128)})
    assert_reads(wide, [[str(2**100), "5"]], **KEYS)
    reader = pyarrow.table(frame[["b", "i"]]).to_reader()
    assert_reads(reader, [["tea", "jam"]], where="b = 1", **KEYS)


@pytest.mark.parametrize("seed", range(25))
def test_the_same_baskets_in_any_spelling_give_the_same_itemsets(tmp_path, seed):
    chance = random.Random(seed)
    items = ["tea", "whole milk", "crème", "a,b", 'say "hi"', "007", "x;y"]
    baskets = [chance.sample(items, chance.randint(1, 4)) for _ in range(30)]
    mark, end = chance.choice([",", ";", "\t", "|", "::"]), chance.choice(["\n", "\r\n"])
    options = {"delimiter": mark} if mark == "::" else {}
    if chance.random() < 0.5:
        fills = chance.random() < 0.5
        rows = [
            ["" if place and fills else f"o{key}", item]
            for key, basket in enumerate(baskets)
            for place, item in enumerate(basket)
        ]
        rows = [
            *[["Sales"], []] * chance.randrange(2),
            chance.choice([["b", "i"], ["B", " I"]]),
            *rows,
        ]
        options |= KEYS | {"fill_down": fills}
    else:
        filler = chance.choice(["", "NA", "NULL"])
        names = chance.choice([[], [["V1", "V2", "V3", "V4"]], [["items", "", "", ""]]])
        rows = names + [basket + [filler] * (4 - len(basket)) for basket in baskets]
        options |= {"shape": "rows"}

    def cell(text):
        needs_quotes = text in items and (set(text) & set(',;"') or chance.random() < 0.3)
        return '"' + text.replace('"', '""') + '"' if needs_quotes else text

    text = "".join(mark.join(map(cell, row)) + end for row in rows)
    (tmp_path / "a.csv").write_bytes(text.encode(chance.choice(["utf-8", "utf-8-sig"])))
    assert_reads(tmp_path / "a.csv", baskets, **options)


@settings(max_examples=400)
@given(
    st.lists(st.sampled_from([*',;\t|" \n\n\r=@:{[', "::", "a", "b", "1", "NA", "sep=", "Total"])),
    st.sampled_from(["lines", "list", "rows", "onehot", "table"]),
    st.sampled_from([None, True, False]),
    st.sampled_from([None, 0, 1, 9]),
    st.sampled_from([[], ["a"]]),
)
def test_any_text_gives_a_relation_or_one_sentence(
    tmp_path_factory, parts, shape, header, skip, wanted
):
    folder = tmp_path_factory.mktemp("text")
    (folder / "a.csv").write_text("".join(parts), newline="")
    options = {"shape": shape, "header": header, "skip": skip}
    try:
        source = file_source(
            str(folder / "a.csv"), wanted=wanted, scratch=lambda: folder, **options
        )
    except AssocError as error:
        assert re.fullmatch(r"[^\n]+\.", respelled(str(error)))
    else:
        assert source.relation.startswith("(select ")


def test_line_ends_may_change_late_in_a_file_that_has_no_last_one(tmp_path):
    # The first part fills exactly one of the pieces in which a file is searched.
    early = b"id,ite\r\n" + b"1,milk\r\n" * (2**18 // 8)
    (tmp_path / "a.csv").write_bytes(early + b"2,milk\n2,jam")
    assert mine(tmp_path / "a.csv", basket="id", item="ite").summary["total_basket_count"] == 2


def test_a_long_file_that_ends_within_a_character_is_not_utf_8(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"id,item,note\n" + b"1,milk,\n" * 20_000 + b"2,tea,caf\xe9")
    with pytest.raises(AssocError, match="is not UTF-8 text"):
        mine(tmp_path / "a.csv", basket="id", item="item")


def test_a_glob_of_folders_is_refused_if_one_has_no_data(tmp_path):
    for month in ("may", "june"):
        (tmp_path / month).mkdir()
    written(tmp_path / "may", "basket,item / 1,tea")
    (tmp_path / "june" / "sales.pdf").write_bytes(b"%PDF")
    with pytest.raises(AssocError, match="june has no data files"):
        mine(str(tmp_path / "*"), basket="basket", item="item")

"""Titles, units and totals are refused by name, and data that resembles them is read."""

import gzip

import pytest

from assoc_orchestrator import AssocError, mine

LINES = "".join(f"{order},{100 + order % 3}\n" for order in range(1, 9))
FLAGS = "".join(f"{order},1,{order % 2}\n" for order in range(1, 9))
ANSWERS = "S,red,card\nL,blue,box\n" * 15
BASKETS = "milk,tea\njam\ntea,jam,milk\n" * 3
CODES = "1 2\n3\n2 3 1\n" * 3
KEYS = {"basket": "order", "item": "item"}
ROWS = {"shape": "rows"}


@pytest.fixture
def count_baskets(tmp_path):
    def count_baskets(content, **settings):
        file = tmp_path / "data.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return mine(file, **settings).summary["total_basket_count"]

    return count_baskets


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        (f"order,item\n{LINES}Total,809\n", KEYS),
        (f'order,item\n{LINES}\n"Grand Total:","1,809.5"\n,\n\n'.replace("\n", "\r\n"), KEYS),
        (f"Sales\norder,item\n{LINES}Total,809".encode("utf-16"), KEYS | {"encoding": "utf-16"}),
        (gzip.compress(f"order,item\n{LINES * 20_000}Total,809\n".encode()), KEYS),
        (f"id,jam,Total\n{FLAGS}Total,8,4\n", {"shape": "onehot"}),
        (f"{BASKETS}Total,18\n", ROWS),
    ],
    ids=range(6),
)
def test_totals_are_refused(count_baskets, content, settings):
    with pytest.raises(AssocError, match=r"last row of .*data.txt \('.*Total.*looks like totals"):
        count_baskets(content, **settings)


@pytest.mark.parametrize(
    ("content", "settings", "baskets"),
    [
        (f"order,item\nno.,code\n{LINES}", KEYS, 9),
        (f"order,item\n-,(EAN)\n{LINES}", KEYS, 9),
        (f"order,weight\n,kg\n{LINES}", {"shape": "table"}, 9),
        (f"size,colour,gift\nGröße,Farbe,Geschenk\n{ANSWERS}", {"shape": "table"}, 31),
        (f"order,item\n-,-\n{LINES}", KEYS, 9),
        ("order,item\n-----,----\n" + "a,jam\nb,tea\n" * 3, KEYS, 3),
    ],
    ids=range(6),
)
def test_a_second_header_is_refused_unless_it_is_data(count_baskets, content, settings, baskets):
    with pytest.raises(AssocError, match=r"Line 2 of .* looks like units or a second header"):
        count_baskets(content, **settings)
    assert count_baskets(content, header=True, **settings) == baskets


@pytest.mark.parametrize(
    "content",
    [
        f"Sales report\n\n{BASKETS}",
        f"Sales report,,\n,,\n{BASKETS}",
        f"# Exported: 1 May, 2024\n{BASKETS}",
        f"Sales report\n{CODES}",
        f"items\n{BASKETS}",
        f"Transaction,Products\n{BASKETS}",
        f"item1,item2\n{BASKETS}",
    ],
    ids=range(7),
)
def test_a_title_is_refused_unless_it_is_a_basket(count_baskets, content):
    with pytest.raises(AssocError, match=r"Line 1 of .* looks like a title"):
        count_baskets(content, **ROWS)
    assert count_baskets(content, header=False, **ROWS) == 10


@pytest.mark.parametrize(
    "title", ["Sales report\n", "first,second\n", "Sales report\n1 May 2024\n"]
)
def test_a_title_that_touches_many_baskets_is_refused(count_baskets, title):
    content, lines = title + BASKETS * 6, title.count("\n")
    with pytest.raises(AssocError, match=f"looks like a title; give `skip` {lines},"):
        count_baskets(content, **ROWS)
    assert count_baskets(content, skip=lines, **ROWS) == 54


@pytest.mark.parametrize(
    ("content", "settings", "baskets"),
    [
        (f"order,item,price\n{FLAGS}Total,,4\n", KEYS, 8),
        (f"order,item,price\n,,EUR\n{FLAGS}", KEYS, 8),
        (f"order,item\nTotal,809\n{LINES}", KEYS, 9),
        (f"order,item\n{LINES}9,Total\n", KEYS, 9),
        ("item,order\nTotal,1\ntea,1\nTotal,2\n", KEYS, 2),
        (f"order,item\n9,POST\n{LINES}", KEYS, 9),
        (f"order,item\nC9,POST\n{LINES}", KEYS, 9),
        (f"order,weight\nNA,n/a\n{LINES}", {"shape": "table"}, 9),
        (f"size,colour,gift\nXL,green,box\n{ANSWERS}", {"shape": "table"}, 31),
        (f"caviar\n{BASKETS}Total\n", ROWS, 11),
        (f"jam\n\n{BASKETS}", ROWS, 10),
        (f"caviar\n\n{BASKETS}\n{BASKETS}", ROWS, 19),
        (f"7\n\n{CODES}", ROWS, 10),
        (f"caviar\n{BASKETS * 6}truffles\n", ROWS, 56),
        (f"caviar\n{BASKETS * 30}caviar\n", ROWS, 272),
        (f"7\n{CODES * 6}", ROWS, 55),
        (f"item1,item2\n{BASKETS}item2\n", ROWS, 11),
        ("item17,item9\n" + "item3,item4\nitem3\n" * 3, ROWS, 7),
    ],
    ids=range(18),
)
def test_harmless_rows_and_real_data_are_not_refused(count_baskets, content, settings, baskets):
    assert count_baskets(content, **settings) == baskets


def test_a_skipped_line_with_an_open_quote_hides_no_row_of_units(tmp_path):
    rows = "".join(f"{order},tea,{order}\n" for order in range(9))
    (tmp_path / "a.csv").write_text(f'"Sales\norder,item,price\nid,name,EUR\n{rows}')
    with pytest.raises(AssocError, match="looks like units"):
        mine(tmp_path / "a.csv", basket="order", item="item", skip=1)

"""Products: labels, levels, across and within."""

from itertools import combinations

import duckdb
import openpyxl
import pyarrow.csv
import pytest

import assoc_orchestrator as assoc
from support import oracle, shop
from support.command import assoc_rules, refusal
from support.shop import CATEGORY, DEPARTMENT, KEYS, PRODUCT_NAMES, PRODUCTS, ROWS, baskets_of
from support.tables import itemsets_of, rules_of

SEARCH = {"min_count": 5, "max_size": 3, "min_confidence": 0}
LEVELS = ["item", "category", "department"]


def at_all_levels(item):
    if item not in CATEGORY:
        return [str(item)]
    return [str(item), f"category={CATEGORY[item]}", f"department={DEPARTMENT[item]}"]


def test_labels_change_the_texts_and_nothing_else(engine):
    plain, named = (
        shop.run(engine, "mine", **SEARCH),
        shop.run(engine, "mine", label="name", **SEARCH),
    )
    assert rules_of(named, ["rule_id", "lift"]) == rules_of(plain, ["rule_id", "lift"])
    texts = rules_of(named, ["rule_text"])
    assert texts[(4,), (3,)] == {"rule_text": "{Wine} => {Brie}"}
    assert texts[(6, 7), (8,)] == {"rule_text": "{Loaf (6), Loaf (7)} => {8}"}
    assert "baskets with Wine" in named.findings.rows()[0]["finding_text"]
    assert {row["item"]: row["item_label"] for row in named.items}[6] == "Loaf"
    assert named.summary["unlisted_item_count"] == 1


def test_a_level_is_mined_in_place_of_the_item(engine):
    result = shop.run(engine, "mine", level="category", exclude_item=2, **SEARCH)
    kept = [row for row in ROWS if row[1] != 2]
    baskets = baskets_of(kept, lambda item: [CATEGORY.get(item, str(item))])
    assert itemsets_of(result) == oracle.itemsets(baskets, 5, 3)


@pytest.mark.every_engine("trino", strategy="sparse")
@pytest.mark.parametrize("strategy", ["dense", "sparse"], indirect=True)
def test_mixed_levels_never_hold_an_item_with_its_ancestor(engine, decide, strategy):
    related = {
        frozenset(pair) for item in CATEGORY for pair in combinations(at_all_levels(item), 2)
    }
    expected = {
        items: count
        for items, count in oracle.itemsets(baskets_of(ROWS, at_all_levels), 5, 3).items()
        if not any(pair <= set(items) for pair in related)
    }
    assert itemsets_of(shop.run(engine, "mine", level=LEVELS, **SEARCH)) == expected


@pytest.mark.parametrize("max_size", [2, 3])
@pytest.mark.parametrize("setting", ["across", "within"])
def test_across_and_within_keep_the_rules_that_meet_them(engine, setting, max_size):
    def meets(left, right):
        ours, theirs = ({DEPARTMENT.get(item) for item in side} for side in (left, right))
        groups = ours | theirs
        return None not in groups and (
            len(groups) == 1 if setting == "within" else not ours & theirs
        )

    settings = SEARCH | {"max_size": max_size}
    every = rules_of(shop.run(engine, "mine", **settings), ["basket_count", "lift"])
    result = shop.run(engine, "mine", **settings, **{setting: "department"})
    expected = {sides: row for sides, row in every.items() if meets(*sides)}
    assert rules_of(result, ["basket_count", "lift"]) == expected != {}
    if setting == "within" or max_size == 2:
        assert all(meets(items[:1], items[1:]) for items in itemsets_of(result) if items[1:])


def test_a_finding_is_not_repeated_at_another_level():
    result = assoc.mine(shop.frame(), products=shop.products_frame(), level=LEVELS[:2], **KEYS)
    about_wine = [row for row in result.findings if {"4", "category=Drinks"} & set(row["items"])]
    assert len(about_wine) == 1


def test_a_rare_product_gets_the_companions_of_its_category(engine):
    result = shop.run(engine, "mine", level=LEVELS[:2], label="name", min_count=5, max_size=2)
    pages = {}
    for row in sorted(result.also_bought(), key=lambda row: row["rank"]):
        pages.setdefault(row["item"], []).append(row)
    own, category, rare = pages["4"], pages["category=Drinks"], pages["9"]
    assert [(row["also_bought_label"], row["via"]) for row in own] == [("Brie", None)]
    assert [row["rule_id"] for row in rare] == [row["rule_id"] for row in category]
    assert {(row["item_label"], row["via"]) for row in rare} == {("Rare wine", "category=Drinks")}
    assert result.also_bought(for_item="Rare wine").rows() == rare


def test_stored_rules_of_levels_apply_to_products(tmp_path):
    products = shop.products_frame()
    assoc.mine(shop.frame(), products=products, level=LEVELS[:2], out=tmp_path, **KEYS, **SEARCH)
    again = assoc.rules(tmp_path, min_confidence=0.2, out=tmp_path / "again.duckdb")
    assert assoc.also_bought(tmp_path / "again.duckdb", for_item=9).rows()
    offered = {row["item"] for row in again.recommend([9], top=20)}
    assert "3" in offered
    assert "category=Drinks" not in offered

    scores = assoc.score(shop.frame(), rules=tmp_path, products=products).rules.rows()
    assert [row["new_basket_count"] for row in scores] == [row["basket_count"] for row in scores]
    with pytest.raises(assoc.AssocError, match="mined with `level`"):
        assoc.score(shop.frame(), rules=tmp_path)


def test_products_come_from_any_file_frame_table_or_sheet(tmp_path):
    lines, database, book = tmp_path / "l.csv", tmp_path / "shop.duckdb", openpyxl.Workbook()
    pyarrow.csv.write_csv(shop.frame(), lines)
    typed = tmp_path / "typed.csv"
    rows = ["Our range", "", "SKU;Name", *(f"{item};{name}" for item, name, *_ in PRODUCTS * 2)]
    typed.write_text("\r\n".join(rows))
    with duckdb.connect(database) as connection:
        connection.from_arrow(shop.frame()).create("lines")
        connection.from_arrow(shop.products_frame()).create("range")
    for sheet, table in [
        (book.active, [shop.NAMES, *ROWS]),
        (book.create_sheet("range"), [PRODUCT_NAMES, *PRODUCTS]),
    ]:
        for row in table:
            sheet.append(row)
    book.save(tmp_path / "shop.xlsx")

    def texts(*source, **options):
        result = assoc.mine(*source, label="name", **KEYS, **SEARCH, **options)
        return sorted(row["rule_text"] for row in result.rules)

    expected = texts(shop.frame(), products=shop.products_frame().to_pandas())
    assert texts(lines, products=typed, product_key="sku") == expected
    assert texts(shop.frame(), products=str(typed), product_key="sku") == expected
    assert texts(database, "lines", products="range") == expected
    assert texts(tmp_path / "shop.xlsx", products="range") == expected


@pytest.mark.parametrize(
    ("products", "settings", "message"),
    [
        ([*PRODUCTS, (3, "Feta", "Cheese", "Dairy")], {"label": "name"}, 'rows for item "3"'),
        (PRODUCTS, {"label": "title"}, 'no column named "title" for `label`; the columns are item'),
        (PRODUCTS, {"product_key": "name"}, "none of the source's items"),
        (PRODUCTS, {"across": "category", "within": "department"}, "not both"),
        (None, {"level": "category"}, "give that as `products`"),
    ],
)
def test_mistakes_are_named(products, settings, message):
    with pytest.raises(assoc.AssocError, match=message):
        assoc.mine(
            shop.frame(),
            products=products and shop.frame(products, PRODUCT_NAMES),
            **KEYS,
            **settings,
        )


def test_a_warehouse_takes_no_frame_of_products(postgres):
    table = postgres.load(shop.NAMES, ROWS)
    with pytest.raises(assoc.AssocError, match="must name a table of the warehouse"):
        postgres.call("mine", table, products=shop.products_frame(), label="name", **KEYS)


def test_the_command_and_the_report_show_names(tmp_path):
    pyarrow.csv.write_csv(shop.frame(), tmp_path / "l.csv")
    pyarrow.csv.write_csv(shop.products_frame(), tmp_path / "p.csv")
    command = ["mine", "l.csv", "--basket=basket", "--item=item", "--label=name"]
    shown = assoc_rules(*command, "--products=p.csv", "--out=r", "--report", cwd=tmp_path).stdout
    assert "p.csv does not describe 1 item, shown by key" in shown
    assert "Small milk" in (tmp_path / "r/report.html").read_text("utf-8")
    assert (tmp_path / "r/items.parquet").exists()
    assert "Brie" in assoc_rules("recommend", "--rules=r", "--cart=4", cwd=tmp_path).stdout
    assert "give that as --products" in refusal(*command, cwd=tmp_path)

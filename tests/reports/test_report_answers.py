"""The questions that a category manager puts to the report, in Chromium."""

import csv
import re

import pytest

import assoc_orchestrator as assoc
from assoc_orchestrator.reports import making
from assoc_orchestrator.reports.contents import Limits
from support import shop
from support.project import PROGRAMS, shared_file
from support.reports import lines

PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture(scope="module")
def groceries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("groceries")
    settings = {"shape": "rows", "min_support": 0.002, "out": folder}
    with assoc.mine(shared_file("groceries.csv"), **settings) as result:
        return assoc.report(folder).html, result.rules.rows()


def answer(page, query):
    page.get_by_label("Item", exact=True).fill(query)
    return page.locator("#answer p").first.inner_text()


def test_every_item_has_an_answer_beside_the_search(visit, groceries):
    html, rules = groceries
    page = visit(html, **PHONE)
    count = sum("dog food" in rule["antecedent"] + rule["consequent"] for rule in rules)
    assert answer(page, "dog food") == f"dog food is in 84 baskets (0.854%), and in {count} rules."
    box, reply = (page.locator(part).bounding_box() for part in ("#item input", "#answer"))
    assert 0 < reply["y"] - box["y"] < 100
    page.get_by_text("Explore its rules").press("Enter")
    assert page.locator("#rules .sentence").count() == count > 0

    assert answer(page, "honey").startswith("honey is too rare: it is on 15 lines")
    assert answer(page, "caviar") == "No item that was mined has that name."
    for query, name in {"milk whole": "whole milk", "yoghurt": "yogurt", "HAM": "ham"}.items():
        assert answer(page, query).startswith(f"{name} is in ")
    assert "hamburger meat" in page.inner_text("#answer .choices")


def test_the_plot_has_every_rule_where_the_list_has_some(visit, groceries):
    html, rules = groceries
    page = visit(html)
    assert f"all {len(rules):,} rules" in page.inner_text("#scatter .note")
    page.wait_for_selector("#scatter image")
    assert sum(map(int, re.findall(r'"up":[\d.]+,"rule_count":(\d+)', html))) == len(rules)


def test_a_view_is_passed_on_as_a_link_and_as_a_safe_csv(visit, tmp_path):
    baskets = [["=1+1", 'say "hi"']] * 3 + [["tea", "jam"]] * 3 + [["tea"]]
    html = assoc.mine(lines(baskets), basket="b", item="i", min_count=2).report().html
    page = visit(html)
    page.get_by_label("Baskets with").fill("=1")
    page.get_by_role("slider", name="Confidence").press("End")
    page.get_by_text("Get a link").press("Enter")
    link = page.get_by_label("Link to this view").input_value()

    page = visit(html, link[link.index("#") :])
    page.get_by_text("1 of 4 rules match.").wait_for()
    assert page.get_by_role("slider", name="Confidence").get_attribute("aria-valuetext") != "any"
    with page.expect_download() as download:
        page.get_by_text("Download CSV").press("Enter")
    download.value.save_as(tmp_path / "rules.csv")
    (row,) = csv.DictReader((tmp_path / "rules.csv").read_text("utf-8-sig").splitlines())
    assert (row["antecedent"], row["consequent"], row["basket_count"]) == ("'=1+1", 'say "hi"', "3")


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    """A report on a folder with each kind of results."""
    sales, out = shop.frame(), tmp_path_factory.mktemp("shop")
    named = shop.KEYS | {"products": shop.products_frame(), "label": "name", "out": out}
    assoc.mine(sales, by="store", max_size=2, **named).close()
    assoc.substitutes(sales, customer="customer", **named).close()
    assoc.compare(sales, by="store", **named).close()
    assoc.sequences(sales, item="item", customer="customer", time="day", out=out).close()
    assoc.outliers(sales, columns=["store", "item"], out=out).close()
    return assoc.report(out).html


def test_segments_stand_side_by_side_and_substitutes_are_in_an_items_answer(visit, everything):
    page = visit(everything)
    page.get_by_label("store on the left").select_option(label="south")
    page.get_by_label("store on the right").select_option(label="north")
    cells = page.locator("#segment-pairs tbody tr", has_text="Wine also have Brie").locator("td")
    for store, cell in zip(("south", "north"), cells.all_inner_texts()[1:], strict=False):
        wine, brie = (
            {row[0] for row in shop.ROWS if row[1:4:2] == (item, store)} for item in (4, 3)
        )
        assert cell.startswith(f"{len(wine & brie)} of {len(wine)} (")
    assert cells.last.inner_text() == "Chance can explain it"
    assert re.search(
        r"only in north\nOf the \d+ baskets with Juice", page.inner_text("#segment-pairs")
    )
    assert "Juice" in page.inner_text("#comparison tbody tr")

    answer(page, "wine")
    assert page.locator("#answer .pair .item").all_inner_texts() == ["Wine", "Brie", "Brie", "Wine"]
    answer(page, "small milk")
    assert re.search(r"Bought in its place\n.*Large milk", page.inner_text("#answer"))


def test_a_page_that_cannot_list_all_items_says_so(visit, monkeypatch):
    monkeypatch.setattr(making, "_FULL", Limits(9, 1, 1, 1, items=1))
    result = assoc.mine(lines([["jam", "tea"], ["jam"]]), basket="b", item="i", min_count=1)
    assert "commonest items" in answer(visit(result.report().html), "tea")


@pytest.mark.parametrize("options", [{}, PHONE | {"color_scheme": "dark"}])
def test_an_accessibility_checker_finds_nothing(visit, everything, options):
    checker = PROGRAMS / "node_modules" / "axe-core" / "axe.min.js"
    if not checker.exists():
        pytest.skip("axe-core is not installed; .ci/run shows how")
    page = visit(everything, **options)
    answer(page, "milk")
    page.wait_for_selector("[aria-busy=false]")
    page.evaluate(checker.read_text("utf-8"))
    violations = page.evaluate("axe.run()")["violations"]
    assert [(found["id"], found["nodes"][0]["html"]) for found in violations] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

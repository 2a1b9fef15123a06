"""Every table has the columns that its page and its dbt description list, in that order."""

import re

import pyarrow
import pytest
import yaml

import assoc_orchestrator as assoc
from support.project import ROOT

PAGES = {
    "tables.md": ["itemsets", "rules", "items", "itemset_items", "score_rules", "supports"],
    "recommending.md": ["recommendations", "also_bought", "evaluation"],
    "substitutes.md": ["substitutes"],
    "comparing.md": ["comparison"],
    "outliers.md": ["outliers", "exceptions"],
    "sequences.md": ["sequences", "sequence_rules"],
}
# These start with the source's own key, which their pages say in words.
KEYED = {"recommendations", "outliers", "exceptions"}
MODELS = {
    model["name"].removeprefix("assoc_"): model["columns"]
    for file in sorted(ROOT.glob("models/*.yml"))
    for model in yaml.safe_load(file.read_text("utf-8"))["models"]
}
OTHER_SUMMARIES = [
    "recommendation_summary",
    "companion_summary",
    "evaluation_summary",
    "outlier_summary",
    "score_summary",
    "substitute_summary",
    "comparison_summary",
    "profile_summary",
]


@pytest.fixture(scope="module")
def columns():
    """The columns of each table, by its name."""
    rows = [
        {"key": key, "who": key % 5, "product": item}
        for key in range(40)
        for item in ("jam", "tea")
    ]
    lines, read = pyarrow.Table.from_pylist(rows), {"basket": "key", "item": "product"}
    mined = assoc.mine(lines, **read)
    offers, companions = assoc.recommend(lines, rules=mined), assoc.also_bought(mined)
    trial, odd = assoc.evaluate(lines, **read), assoc.outliers(lines, id="key")
    scores, profile = assoc.score(lines, rules=mined), assoc.profile(lines, **read)
    chains = assoc.sequences(lines, customer="who", time="key", item="product", max_size=2)
    rivals = assoc.substitutes(lines, **read, customer="who")
    changes = assoc.compare(lines, **read, by="who")
    tables = {
        "items": mined.items,
        "substitutes": rivals,
        "substitute_summary": rivals.summary,
        "comparison": changes,
        "comparison_summary": changes.summary,
        "itemsets": mined.itemsets,
        "condensed_itemsets": assoc.mine(lines, **read, itemsets="closed").itemsets,
        "rules": mined.rules,
        "findings": mined.findings,
        "itemset_items": mined.itemset_items,
        "summary": mined.summary,
        "recommendations": offers,
        "recommendation_summary": offers.summary,
        "also_bought": companions,
        "companion_summary": companions.summary,
        "evaluation": trial.evaluation,
        "evaluation_summary": trial.summary,
        "outliers": odd.outliers,
        "exceptions": odd.exceptions,
        "outlier_summary": odd.summary,
        "score_rules": scores.rules,
        "score_summary": scores.summary,
        "supports": profile.supports,
        "profile_summary": profile.summary,
        "sequences": chains.sequences,
        "sequence_rules": chains.sequence_rules,
        "sequence_findings": chains.findings,
        "sequence_summary": chains.summary,
    }
    return {name: table.to_arrow().column_names for name, table in tables.items()}


def section(page, title):
    """The rows of the tables under a heading, as lists of cells."""
    text = (ROOT / "docs" / page).read_text("utf-8").split(f"\n## {title}\n")[1].split("\n## ")[0]
    return [line.split("|")[1:-1] for line in text.splitlines() if line.startswith("|")]


def names_in(cells):
    return re.findall(r"`(\w+)`", "".join(cells))


@pytest.mark.parametrize(
    ("page", "table"), [(page, name) for page in PAGES for name in PAGES[page]]
)
def test_a_page_lists_the_columns(columns, page, table):
    listed = names_in(row[0] for row in section(page, table))
    if table == "comparison":
        listed.insert(2, "who")
    assert ["key"] * (table in KEYED) + listed == columns[table]


@pytest.mark.parametrize("table", MODELS)
def test_dbt_describes_the_columns(columns, table):
    assert [column["name"] for column in MODELS[table]] == columns[table]
    assert all(column["description"] for column in MODELS[table])


@pytest.mark.parametrize("table", OTHER_SUMMARIES)
def test_a_page_lists_what_other_summaries_add(columns, table):
    rows = section("tables.md", "Other summaries")
    listed = names_in(row[1] for row in rows if table in names_in(row[:1]))
    assert listed == [name for name in columns[table] if name not in columns["summary"]]


def test_a_page_lists_what_findings_add_to_a_rule(columns):
    listed = names_in(row[0] for row in section("tables.md", "findings"))
    assert listed[:2] + columns["rules"] + listed[2:] == columns["findings"]

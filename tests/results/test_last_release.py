"""What the last release stored opens, whole, and can be applied. That release itself writes it."""

import json
import os
import subprocess
import sys

import psycopg
import pytest

import assoc_orchestrator as assoc
from support.project import RELEASE, ROOT
from support.reports import contents
from support.tables import unchanged

BASKETS = [["jam", "tea", "007"]] * 4 + [["jam", "salt, fine"]] * 3 + [["=crème", "tea"]] * 3
READ = {"basket": "order", "item": "product"}
MINED = {
    **{name: {"format": name} for name in ("parquet", "csv", "tsv", "avro")},
    "packed": {"format": "csv", "compression": "gzip"},
    "file.duckdb": {},
    "sas": {"layout": "sas"},
    "mlxtend": {"layout": "mlxtend"},
    "closed": {"itemsets": "closed", "null_rows": "all"},
    "segments": {"by": ["shop, town"]},
    "constrained": {"consequent_item": "tea", "holdout": 0.3},
}
SCRIPT = """
import json, sys
import psycopg
import assoc_orchestrator as assoc

read, mined, server = json.loads(sys.argv[1])
rows = {}
for out, settings in mined.items():
    result = assoc.mine("lines.csv", **read, **settings, out=out)
    rows[out] = [result.rules.rows(), result.itemsets.rows(), dict(result.summary)]
assoc.sequences("lines.csv", customer="shop, town", time="order", item="product", out="others")
assoc.outliers("lines.csv", id="order", out="others")
with psycopg.connect(**server, autocommit=True) as connection:
    assoc.mine(connection, "released.lines", basket="b", item="i", out_schema="released").close()
print(json.dumps(rows))
"""


@pytest.fixture(scope="module")
def stored(tmp_path_factory, postgres):
    """The folder in which the release has stored results, and the rows that it gave for them."""
    folder = tmp_path_factory.mktemp("release")
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*install, folder / "code", f"git+{ROOT.as_uri()}@{RELEASE}"], check=True)
    lines = [(key, item) for key, basket in enumerate(BASKETS * 2) for item in basket]
    (folder / "lines.csv").write_text(
        'order,product,"shop, town"\n'
        + "".join(f'{key},"{item}",{key // 10}\n' for key, item in lines),
        "utf-8",
    )
    table = postgres.load(["b", "i"], lines)
    postgres.connection.execute(
        f"create schema released; create table released.lines as select * from {table}"
    )
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, json.dumps([READ, MINED, postgres.settings])],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(folder / "code")},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return folder, json.loads(done.stdout)


def in_order(rows):
    """Less the columns that allow for basket size, which the release did not store."""
    new = ("expected_basket_count", "adjusted_lift", "new_adjusted_lift", "surprise", "p_value")
    return sorted(({name: row[name] for name in row if name not in new} for row in rows), key=repr)


@pytest.mark.parametrize("place", MINED)
def test_it_opens_whole(stored, place):
    folder, written = stored
    rules, itemsets, summary = written[place]
    result = assoc.load(folder / place)
    assert summary["format_version"] == 1
    assert in_order(result.rules) == in_order(rules) != []
    assert in_order(result.itemsets) == in_order(itemsets)
    assert dict(result.summary) == summary
    assert "Top rules" in repr(result)
    assert contents(assoc.report(folder / place).html)["baskets"]["rule_count"] == len(rules)


@pytest.mark.parametrize("place", MINED)
def test_it_is_applied_as_results_of_today_are(stored, place):
    source, old = stored[0] / "lines.csv", stored[0] / place
    new = assoc.mine(
        source,
        **READ,
        **{k: v for k, v in MINED[place].items() if k not in ("format", "compression")},
    )
    rule_id = min(row["rule_id"] for row in assoc.score(source, rules=new).rules)
    for apply in (
        lambda rules: assoc.rules(rules, min_confidence=0.9).rules,
        lambda rules: assoc.score(source, rules=rules).rules,
        lambda rules: assoc.evidence(source, rules=rules, rule_id=rule_id),
        lambda rules: assoc.recommend(source, rules=rules, fill_popular=True),
        lambda rules: assoc.also_bought(rules, rank_by="confidence"),
    ):
        assert in_order(apply(old)) == in_order(apply(new)) != []


def test_rules_that_are_made_again_have_the_format_of_today(stored):
    again = assoc.rules(stored[0] / "segments", out=stored[0] / "again")
    assert again.summary["format_version"] == 2
    assert json.loads(again.summary["mining_settings"])["by"] == ["shop, town"]
    assert in_order(assoc.load(stored[0] / "again").rules) == in_order(stored[1]["segments"][0])


def test_without_basket_sizes_it_has_no_surprise(stored):
    old = stored[0] / "parquet"
    again = assoc.rules(old, alpha=0.9)
    assert assoc.load(old).findings is again.findings is None
    assert {rule["surprise"] for rule in assoc.rules(old).rules} == {None}
    assert assoc.also_bought(old).summary["rank_by"] == "confidence"
    with pytest.raises(assoc.AssocError, match="mine them again"):
        assoc.recommend(rules=old, cart="jam", rank_by="surprise")


def test_its_sequences_and_outliers_are_reported(stored):
    shown = contents(assoc.report(stored[0] / "others").html)
    assert shown["sequences"]["count"] > 0
    assert shown["outliers"]["row_count"] == 2 * sum(map(len, BASKETS))


def test_its_schema_opens_and_is_overwritten(stored, postgres):
    with psycopg.connect(**postgres.settings, autocommit=True) as connection:
        with assoc.load(connection, "released") as result:
            assert in_order(result.rules) == in_order(stored[1]["parquet"][0])
        with assoc.score(connection, "released.lines", rules="released") as scores:
            assert unchanged(scores) == scores.summary["rule_count"] > 0
        settings = {"basket": "b", "item": "i", "out_schema": "released", "overwrite": True}
        assoc.mine(connection, "released.lines", **settings).close()
        assert connection.execute("select format_version from released.summary").fetchall() == [
            (2,)
        ]

"""What TIBCO's operator, SAS PROC ASSOC and mlxtend give, for those who move from them."""

import csv
import json

import pandas
import polars
import pyarrow
import pytest
from mlxtend.frequent_patterns import apriori, association_rules

from assoc_orchestrator import AssocError, mine, rules
from support.command import assoc_rules
from support.project import shared_file
from support.tables import baskets_of, itemsets_of, rules_of

LINES = pyarrow.table({"b": [1, 1, 2, 2, 3, 4], "i": list("ababac")})


def test_the_tibco_preset_yields_to_explicit_settings():
    def settings(**given):
        summary = mine(LINES, basket="b", item="i", preset="tibco", notes="Q3's", **given).summary
        return [
            summary[name]
            for name in ("min_support", "min_confidence", "min_lift", "max_size", "notes")
        ]

    assert settings() == [0.3, 0.7, 1.5, 5, "Q3's"]
    assert settings(min_count=1, min_lift=1) == [0.25, 0.7, 1, 5, "Q3's"]


@pytest.mark.parametrize(
    ("mode", "counted", "kept"),
    [("ignore", None, None), ("count", 1200, None), ("sample", 1200, 1000), ("all", 1200, 1200)],
)
def test_rows_with_a_null_basket(tmp_path, mode, counted, kept):
    source = pyarrow.table({"id": range(1202), "cart": ['{"a":1,"b":1}'] * 2 + [None] * 1200})
    result = mine(source, shape="list", item="cart", null_rows=mode, out=tmp_path)
    assert (result.summary["rows_removed"], result.summary["total_basket_count"]) == (counted, 2)
    if kept:
        assert polars.read_parquet(tmp_path / "bad_data.parquet")["id"].to_list() == list(
            range(2, kept + 2)
        )
        assert len(result.bad_data) == kept
    else:
        assert not (tmp_path / "bad_data.parquet").exists()


def test_the_sas_preset_keeps_missing_values(engine):
    rows = [(1, 1, "a"), (1, 1, " "), (None, 1, "a"), (2, None, None), (None, None, "b")]
    table = engine.load(["x", "y", "i"], rows)
    result = engine.call("mine", table, basket=["x", "y"], item="i", preset="sas", min_count=2)
    assert itemsets_of(result) == {(".",): 2, ("a",): 2, (".", "a"): 2}
    assert (result.summary["total_basket_count"], result.summary["rows_removed"]) == (2, 0)


def test_the_sas_layout(engine):
    result = engine.mine(baskets_of("abc*2 a d"), min_count=2, max_size=3, layout="sas")
    itemsets = [list(row.values()) for row in result.itemsets.rows()]
    assert itemsets[:2] == [[0, 4, None, None, None], [1, 3, "a", None, None]]
    assert itemsets[-1] == [3, 2, "a", "b", "c"]
    assert {
        **{"SET_SIZE": 3, "RULE": "a ==> b & c", "COUNT": 2, "CONF": 200 / 3, "EXP_CONF": 50},
        **{"LIFT": 4 / 3, "SUPPORT": 50, "_LHAND": "a", "_RHAND": "b & c"},
        **{"ITEM1": "a", "ITEM2": "==>", "ITEM3": "b", "ITEM4": "c"},
    } in result.rules.rows()


def test_assoc_and_rulegen_as_the_sas_manual_runs_them(tmp_path):
    assoc = "--basket customer --item product --min-count 20 --preset sas --layout sas --format csv"
    assoc_rules("mine", shared_file("assocs.csv"), *assoc.split(), "--out", tmp_path)
    itemsets = polars.read_csv(tmp_path / "itemsets.csv", infer_schema_length=None)
    assert itemsets.row(0)[:2] == (0, 1001)
    largest = itemsets.group_by("SET_SIZE", maintain_order=True).max()["COUNT"]
    assert largest.to_list() == [1001, 600, 366, 234, 137, 116]

    rulegen = "--min-confidence 0.75 --layout sas --format csv --overwrite"
    assoc_rules("rules", tmp_path, *rulegen.split(), "--out", tmp_path)
    made = polars.read_csv(tmp_path / "rules.csv", infer_schema_length=None)
    assert made.shape == (919, 15)
    assert "apples & baguette & sardines ==> avocado & peppers" in made.top_k(2, by="LIFT")["RULE"]


@pytest.mark.parametrize("out", ["results", "results.duckdb"])
def test_rules_again_from_stored_itemsets(tmp_path, out):
    first = mine(LINES, basket="b", item="i", min_lift=9, out=tmp_path / out, name="shop")
    assert "min_lift" in first.summary["advice"]
    again = rules(tmp_path / out, stored_name="shop", min_confidence=0.9)
    direct = mine(LINES, basket="b", item="i", min_confidence=0.9)
    assert again.rules.rows() == direct.rules.rows() != []
    assert dict(again.summary) == dict(direct.summary)


def test_rules_again_in_a_warehouse(engine):
    schema = {"duckdb": "main", "postgres": "public", "spark": "default"}[engine.name]
    engine.mine(baskets_of("ab*2 a"), out_schema=schema, name="again").close()
    again = rules(engine.connection, schema, stored_name="again", min_confidence=1)
    assert list(rules_of(again)) == [(("b",), ("a",))]
    with pytest.raises(AssocError, match="holds no results"):
        rules(engine.connection, schema, stored_name="other")


@pytest.mark.parametrize(
    ("file", "shape"), [("cosmetics_onehot.csv", "onehot"), ("titanic.csv", "table")]
)
def test_results_agree_with_mlxtend_column_by_column(file, shape):
    frame = pandas.read_csv(shared_file(file))
    flags = (
        frame.iloc[:, 1:] > 0 if shape == "onehot" else pandas.get_dummies(frame, prefix_sep="=")
    )
    itemsets = apriori(flags, min_support=0.0205, use_colnames=True, max_len=4)
    # Just below the threshold, since mlxtend loses rules to rounding at a tie.
    theirs = association_rules(itemsets, len(flags), min_threshold=0.5 - 1e-9)
    ours = mine(
        shared_file(file),
        shape=shape,
        min_support=0.0205,
        max_size=4,
        min_confidence=0.5,
        layout="mlxtend",
    )

    def in_order(table):
        sets = table.select_dtypes(object).map(lambda items: tuple(sorted(items)))
        return table.loc[sets.sort_values(list(sets)).index].reset_index(drop=True)

    pandas.testing.assert_frame_equal(in_order(ours.itemsets.to_pandas()), in_order(itemsets))
    # A certain rule's conviction is infinite, where mlxtend's rounding may make it just huge.
    theirs["conviction"] = theirs["conviction"].where(theirs["conviction"] < 1e12, float("inf"))
    pandas.testing.assert_frame_equal(in_order(ours.rules.to_pandas()), in_order(theirs))


@pytest.mark.one_python
def test_groceries_gives_the_same_rules_in_every_shape_and_format(tmp_path):
    def found(source, **settings):
        result = mine(source, min_support=0.005, min_confidence=0.5, **settings)
        return sorted(result.rules.rows(), key=lambda rule: rule["rule_id"])

    expected = found(shared_file("groceries_long.csv"), basket="basket", item="item")
    assert len(expected) == 120
    assert found(shared_file("groceries.csv"), shape="rows") == expected

    with shared_file("groceries.csv").open() as file:
        baskets = [[item.strip() for item in row if item] for row in csv.reader(file)]
    lines = [(key, item) for key, basket in enumerate(baskets) for item in basket]
    frames = [
        (pandas.DataFrame(lines, columns=["b", "i"]), {"basket": "b", "item": "i"}),
        (
            pandas.DataFrame({"c": [json.dumps(dict.fromkeys(b, 1)) for b in baskets]}),
            {"shape": "list"},
        ),
        (pandas.DataFrame({"c": ["|".join(basket) for basket in baskets]}), {"shape": "list"}),
        (
            pandas.DataFrame([dict(enumerate(b)) for b in baskets]).add_prefix("item"),
            {"shape": "rows"},
        ),
        (pandas.DataFrame([dict.fromkeys(b, 1) for b in baskets]).fillna(0), {"shape": "onehot"}),
    ]
    for frame, settings in frames:
        frame.to_csv(tmp_path / "a.csv", index=False)
        frame.to_csv(tmp_path / "a.tsv.gz", index=False, sep="\t")
        frame.to_parquet(tmp_path / "a.parquet")
        frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True)
        for file in sorted(tmp_path.iterdir()):
            assert found(file, **settings) == expected, (file.name, settings)
    frames[2][0].to_excel(tmp_path / "a.xlsx", index=False)
    assert found(tmp_path / "a.xlsx", shape="list") == expected

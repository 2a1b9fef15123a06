"""The settings that mend an export in SQL, and so in dbt too."""

from itertools import combinations

import pytest

from assoc_orchestrator import AssocError
from support import oracle
from support.tables import itemsets_of

ALL = {"basket": "b", "min_count": 1, "max_size": 2}


def assert_baskets(result, baskets):
    assert itemsets_of(result) == oracle.itemsets(baskets, 1, 2)


def test_missing_words_apply_to_keys_items_and_lists_only_when_they_are_given(engine):
    table = engine.load(["b", "i"], [("1", "tea"), ("1", "NA"), ("?", "jam"), ("2", "tea;?")])
    assert_baskets(engine.call("mine", table, item="i", **ALL), [["tea", "NA"], ["jam"], ["tea;?"]])
    result = engine.call("mine", table, item="i", missing=["NA", "?"], **ALL)
    assert_baskets(result, [["tea"], ["tea;?"]])
    assert result.summary["rows_removed"] == 2
    result = engine.call("mine", table, item="i", shape="list", missing="?", **ALL)
    assert_baskets(result, [["tea", "NA"], ["tea"]])
    assert result.summary["missing_cells"] == 1


def test_padding_in_columns_is_counted_and_a_row_of_it_is_removed(engine):
    rows = [(1, "tea", "jam"), (2, "tea", "NA"), (3, "NULL", "NA")]
    result = engine.call("mine", engine.load(["b", "x", "y"], rows), shape="rows", **ALL)
    assert_baskets(result, [["tea", "jam"], ["tea"]])
    assert (result.summary["missing_cells"], result.summary["rows_removed"]) == (1, 1)


# The third order has no country, and must not take that of the second.
ORDERS = [(1, "tea", "NA"), (1, "jam", ""), (2, "tea", "UK"), (2, "buns", None), (3, "jam", "")]


@pytest.mark.every_engine("spark", blanks_keys=True)
@pytest.mark.parametrize("blanks_keys", [False, True])
def test_fill_down_keeps_whole_orders(engine, blanks_keys):
    rows = [
        (None if blanks_keys and place % 2 else key, *rest)
        for place, (key, *rest) in enumerate(ORDERS)
    ]
    table = engine.load(["b", "i", "country"], rows)
    with pytest.raises(AssocError, match="filled only on the first line of each order"):
        engine.call("mine", table, item="i", by="country", **ALL)
    filled = ["b", "country"] if blanks_keys else "country"
    result = engine.call("mine", table, item="i", where="country <> ''", fill_down=filled, **ALL)
    assert_baskets(result, [["tea", "jam"], ["tea", "buns"]])


def test_a_column_whose_name_is_part_of_anothers_needs_no_filling(duck):
    table = duck.load(["b", "i", "id", "paid"], [(*row, 1) for row in ORDERS[:4]])
    result = duck.call("mine", table, item="i", where="paid > 0", **ALL)
    assert_baskets(result, [["tea", "jam"], ["tea", "buns"]])


def test_several_columns_make_an_item_and_stored_rules_read_them_so(engine):
    rows = [(1, "latte", "large"), (1, "scone", None), (2, "latte", "small"), (2, "scone", "")]
    table = engine.load(["b", "i", "size"], rows)
    result = engine.call("mine", table, item=["i", "size"], where="b > 0", **ALL)
    assert_baskets(result, [["latte / large", "scone"], ["latte / small", "scone"]])
    scores = engine.call("score", table, rules=result).rules.rows()
    assert {row["new_basket_count"] for row in scores} == {1}


@pytest.mark.parametrize(
    ("times", "days"),
    [
        ([("2024-01-05", "18:00"), ("2024-01-06", "6:00 am")], 0.5),
        ([("2024-01",), ("2024-02",)], 31),
        ([("Jan 2024",), ("2/2024",)], 31),
        ([(1704067200,), (1704110400,)], 0.5),
        ([("1704067200000",), ("1704110400000",)], 0.5),
    ],
)
def test_times_in_two_columns_months_and_unix_times(engine, times, days):
    names = ["day", "clock"][: len(times[0])]
    rows = [(1, item, *time) for item, time in zip("ab", times, strict=True)]
    table = engine.load(["who", "i", *names], rows)
    found = engine.call(
        "sequences", table, customer="who", item="i", time=names, min_count=1, max_gap="40d"
    )
    assert [rule["median_gap"] for rule in found.sequence_rules.rows()] == [days]


@pytest.mark.parametrize(
    "bins",
    [{"age": [18, 40.5], "pay": 2}, ["Age=18,40.5", "2"]],
)
def test_cut_points_and_a_setting_per_column_also_cut_later_rows(engine, bins):
    table = engine.load(["age", "pay"], [(17.0, 1), (18.0, 2), (40.0, 3), (40.5, 4)])
    result = engine.call("mine", table, shape="table", bins=bins, min_count=1)
    ages = ["age=under 18", *["age=18 to under 40.5"] * 2, "age=40.5 or more"]
    assert_baskets(result, [*zip(ages, ["pay=1..2"] * 2 + ["pay=3..4"] * 2, strict=True)])
    scores = engine.call("score", engine.load(["age", "pay"], [(40.2, 4)]), rules=result)
    held = {row["rule_text"] for row in scores.rules.rows() if row["new_basket_count"]}
    assert "{age=18 to under 40.5} => {pay=3..4}" in held


@pytest.mark.parametrize(
    ("bins", "message"),
    [
        ("age=40,18", "numbers that rise"),
        ("height=3", 'no column named "height"'),
        (["2", "3"], "twice"),
    ],
)
def test_wrong_bins_are_refused(duck, bins, message):
    with pytest.raises(AssocError, match=message):
        duck.call("mine", duck.load(["age", "pay"], [(1, 2)]), shape="table", bins=bins)


def test_min_size_keeps_the_larger_rules_and_itemsets(engine):
    baskets = [list("abc"), list("abc"), list("ab"), list("cd")]
    result = engine.mine(baskets, min_count=1, min_size=3)
    assert itemsets_of(result) == {("a", "b", "c"): 2}
    sides = {(tuple(row["antecedent"]), tuple(row["consequent"])) for row in result.rules.rows()}
    assert sides == {
        rule for rule in oracle.rules(baskets, 1, 5, 0.1) if len(rule[0] + rule[1]) == 3
    }


def test_findings_come_from_the_larger_rules_where_min_size_leaves_no_pairs(duck):
    others = [list(trio) for trio in combinations("defghij", 3)] * 3
    result = duck.mine([list("abc")] * 40 + others, min_size=3)
    assert [sorted(row["antecedent"] + row["consequent"]) for row in result.findings] == [[*"abc"]]


def test_evidence_for_several_rules(engine):
    result = engine.mine([list("ab"), list("abc"), list("c")], min_count=1)
    ids = {row["rule_text"]: row["rule_id"] for row in result.rules.rows()}
    one, other = ids["{a} => {b}"], ids["{a} => {c}"]
    found = {(row["basket"], row["rule_id"]) for row in result.evidence([one, other]).rows()}
    assert found == {(0, one), (1, one), (1, other)}

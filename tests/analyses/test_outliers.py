"""Outlier scores and exceptions equal trying every itemset and rule on every row."""

import random
from collections import Counter

import pyarrow
import pyarrow.csv
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assoc_orchestrator import AssocError, mine, outliers, score
from support import oracle
from support.command import assoc_rules, refusal
from support.project import shared_file
from support.samples import NAMES, frame_of, phones

WORKED = (
    [("web", "card", "post")] * 4
    + [("web", "card", "pickup")]
    + [("shop", "cash", "pickup")] * 3
    + [("shop", "card", "pickup"), ("web", "cash", "post")]
)


@pytest.mark.every_engine
def test_the_worked_example(engine):
    table = engine.load(["Row No", *NAMES], [(n, *row) for n, row in enumerate(WORKED, 1)])
    with engine.call("outliers", table, id="row no", min_confidence=0.8, max_size=3) as found:
        key = engine.stored("Row No")
        rows = {row[key]: row for row in found.outliers}
        tenth = {row["rule_text"]: row["explanation"] for row in found.exceptions if row[key] == 10}
        assert (found.summary["itemset_count"], found.summary["rule_count"]) == (14, 13)
    scores = {
        n: (row["rules_held"], row["rules_broken"], row["exception_score"], round(row["fpof"], 4))
        for n, row in rows.items()
    }
    assert scores == dict.fromkeys([1, 2, 3, 4], (9, 0, 0, 0.25)) | dict.fromkeys(
        [6, 7, 8], (4, 0, 0, 0.1857)
    ) | {5: (2, 3, 1.3, 0.1571), 9: (2, 1, 0.5, 0.1357), 10: (2, 4, 1.7, 0.1429)}
    assert sorted(rows, key=lambda n: rows[n]["rank"]) == [10, 5, 9, 6, 7, 8, 1, 2, 3, 4]
    assert len(tenth) == 4
    assert tenth["{delivery=post} => {channel=web, payment=card}"] == (
        "delivery=post implies channel=web and payment=card in 80% of rows, and this row has"
        " payment=cash"
    )


def items_of(row):
    return [f"{name}={cell}" for name, cell in zip("wxyz", row, strict=True) if cell]


def assert_equals_oracle(found, rows, mined_rows, *thresholds):
    broken = {(row["id"], row["rule_text"]) for row in found.exceptions}
    assert len(broken) == len(found.exceptions) == found.summary["exception_count"]
    scored = sorted(found.outliers, key=lambda row: row["id"])
    assert sorted(row["rank"] for row in scored) == list(range(1, len(rows) + 1))
    expected = set()
    for number, (row, actual) in enumerate(zip(rows, scored, strict=True)):
        scores, rules = oracle.outlier_scores(
            items_of(row), [items_of(mined) for mined in mined_rows], *thresholds
        )
        assert {name: actual[name] for name in scores} == scores
        expected |= {(number, "{{{}}} => {{{}}}".format(*map(", ".join, rule))) for rule in rules}
    assert broken == expected


table_rows = st.lists(
    st.tuples(st.sampled_from("ab"), *[st.sampled_from(["a", "a", "b", "c", ""])] * 3),
    min_size=1,
    max_size=20,
)


def test_any_table_by_its_own_rules_and_by_stored_ones(engine):
    def load(rows):
        return engine.load(["id", *"wxyz"], [(n, *row) for n, row in enumerate(rows)])

    @settings(max_examples=10)
    @given(table_rows, table_rows, st.integers(1, 5), st.sampled_from([0.5, 0.7, 1]))
    @example([("a", "a", "a", "a")] * 3, [("", "", "", ""), ("b", "b", "", "b")], 2, 0.5)
    def check(rows, others, min_count, confidence):
        thresholds = {"min_count": min_count, "max_size": 4, "min_confidence": confidence}
        with engine.call("outliers", load(rows), id="id", **thresholds) as found:
            assert_equals_oracle(found, rows, rows, *thresholds.values())
        with (
            engine.call("mine", load(rows), shape="table", basket="id", **thresholds) as result,
            engine.call("outliers", load(others), id="id", rules=result) as found,
        ):
            assert_equals_oracle(found, others, rows, *thresholds.values())

    check()


def test_a_table_with_too_many_items_for_masks():
    rows = [(f"a{n % 70}", f"b{n % 70 if n % 67 else 0}", "", "") for n in range(280)]
    table = frame_of([(n, *row) for n, row in enumerate(rows)], ["id", *"wxyz"])
    assert_equals_oracle(outliers(table, id="id", min_count=2, max_size=2), rows, rows, 2, 2, 0.7)


def test_both_kinds_of_outlier_come_first():
    found = outliers(phones(("416", "Montreal"), ("999", "Nowhere"), ("514", None)), id="customer")
    first = sorted(found.outliers, key=lambda row: row["rank"])[:4]
    assert {row["Customer"]: row["explanation"] for row in first[:3]} == {
        "c100": "no frequent itemset or rule touches this row; its rarest is area=999, in 1 row",
        "c99": "city=Montreal implies area=514 in 98% of rows, and this row has area=416",
        "c101": "area=514 implies city=Montreal in 98% of rows, and this row has no city",
    }
    assert first[2]["score"] > 0.9 > 0.1 > first[3]["score"]


def test_repeated_and_missing_ids_keep_their_rows():
    ids = [7] * 9 + [None]
    found = outliers(frame_of(WORKED).append_column("id", [ids]), id="id", explain_top=1)
    assert sorted(str(row["id"]) for row in found.outliers) == list(map(str, ids))
    assert {row["rank"] for row in found.exceptions} == {1}
    assert [
        row["row_number"] for row in outliers(frame_of(WORKED)).outliers if row["rank"] == 1
    ] == [10]


def test_stored_rules_bring_their_ranges_and_their_spelling_of_columns(tmp_path):
    people = pyarrow.table({"Age": range(60), "stage": ["young"] * 30 + ["old"] * 30})
    mine(people, shape="table", bins=2, out=tmp_path)
    later = pyarrow.table({"STAGE": ["old", "old", "young"], "age": ["5", "45.5", "-1"]})
    found = outliers(later, rules=tmp_path)
    assert sorted((row["row_number"], row["explanation"]) for row in found.exceptions) == [
        (1, "Age=0..29 implies stage=young in 100% of rows, and this row has stage=old"),
        (1, "stage=old implies Age=30..59 in 100% of rows, and this row has Age=0..29"),
        (3, "stage=young implies Age=0..29 in 100% of rows, and this row has Age=-1"),
    ]
    counts = {
        row["rule_text"]: row["new_basket_count"] for row in score(later, rules=tmp_path).rules
    }
    assert counts["{Age=30..59} => {stage=old}"] == 1

    with pytest.raises(AssocError, match='29", for which the source has no column'):
        outliers(later.select(["STAGE"]), rules=tmp_path)
    assert len(outliers(later, rules=tmp_path, columns="stage").exceptions) == 0
    with pytest.raises(AssocError, match="`min_confidence` is for mining"):
        outliers(later, rules=tmp_path, min_confidence=0.9)


@pytest.mark.parametrize(
    ("thresholds", "advice"),
    [({"min_support": 0.9}, "lower `min_count` to 5"), ({"min_lift": 9}, "lower `min_lift` to")],
)
def test_thresholds_that_yield_no_rules_are_told_what_would(thresholds, advice):
    found = outliers(frame_of(WORKED), **thresholds)
    assert advice in found.summary["advice"]
    assert len(found.outliers) == 10


def test_the_command_shows_the_top_rows_and_writes_both_tables(tmp_path):
    pyarrow.csv.write_csv(phones(("416", "Montreal")), tmp_path / "phones.csv")
    shown = assoc_rules(
        "outliers", "phones.csv", "--id=customer", "--out=odd", "--format=csv", cwd=tmp_path
    )
    assert "c99" in shown.stdout.split("Top outliers, by reason\n")[1].splitlines()[1]
    assert "in 98% of rows, and this row has" in shown.stdout
    files = {file.name: len(file.read_text().splitlines()) for file in tmp_path.glob("odd/*.csv")}
    assert files == {"outliers.csv": 101, "exceptions.csv": 3}
    assert 'no column named "nope" for --id' in refusal(
        "outliers", tmp_path / "phones.csv", "--id=nope"
    )


def test_the_speed_dating_walk_through():
    file = shared_file("speeddating_numeric.csv.gz")
    found = outliers(file, columns="pref_o_*", bins=2, min_support=0.3)
    assert (len(found.outliers), found.summary["rule_count"]) == (8378, 14)
    explanations = [row["explanation"] for row in sorted(found.outliers, key=lambda r: r["rank"])]
    assert set(explanations[:89]) == {"this row has no values"}
    assert explanations[89].startswith(
        "pref_o_ambitious=10.26..53 implies pref_o_attractive=0..20 in 87% of rows"
    )


def test_empty_rows_of_a_file_are_no_rows(tmp_path):
    lines = [",".join(row) for row in [NAMES, *WORKED]]
    (tmp_path / "rows.csv").write_text(
        "\n".join([*lines[:4], "", ",,", *lines[4:], "  ", ",,", ""])
    )
    scores = [
        sorted(outliers(source).outliers.rows(), key=repr)
        for source in (tmp_path / "rows.csv", frame_of(WORKED))
    ]
    assert scores[0] == scores[1]


def test_too_many_exceptions_are_refused_before_anything_is_written(tmp_path):
    table, chosen = frame_of(WORKED), {"min_confidence": 0.8, "max_exceptions": 7}
    with pytest.raises(AssocError, match=r"8 exceptions .* set `explain_top` to 1 or less"):
        outliers(table, **chosen, out=tmp_path)
    assert not list(tmp_path.iterdir())
    assert len(outliers(table, **chosen, out=tmp_path, explain_top=1).exceptions) == 4
    assert len(outliers(table, **chosen).exceptions) == 8


def test_rules_that_are_broken_far_too_often_are_refused_before_scoring(engine):
    rows = [tuple("ab"[n >> place & 1] for place in range(4)) for n in range(16)]
    table, before = engine.load(list("wxyz"), rows), engine.tables()
    with pytest.raises(AssocError, match=r"broken about [\d,]+ times, too many to score"):
        engine.call("outliers", table, min_count=2, min_confidence=0.5, max_exceptions=10)
    assert engine.tables() == before


def test_no_row_is_odd_for_itemsets_that_were_not_mined_or_cannot_be_checked():
    table = phones(("416", "Montreal"))
    narrowed = mine(table, shape="table", basket="customer", consequent_item="city=Toronto")
    found = outliers(table, id="customer", rules=narrowed).outliers.rows()
    assert [row["Customer"] for row in found if row["score"]] == ["c99"]
    whole = mine(table, shape="table", basket="customer")
    found += outliers(table, rules=whole, columns="city").outliers.rows()
    assert {row["fpof"] for row in found} == {None}
    assert not any(row["score"] for row in found[100:])


def test_stored_rules_that_cannot_apply_say_so():
    table = phones().drop_columns("Customer")
    none = mine(table, shape="table", min_lift=9)
    assert "No stored rule" in outliers(table, rules=none).summary["advice"]
    others = frame_of([("020", "London")], ["area", "city"])
    rules = mine(table, shape="table")
    assert "share no item" in outliers(others, rules=rules).summary["advice"]
    assert outliers(table, rules=rules).summary["advice"] is None


def test_a_table_that_looks_like_lines_is_told_how_to_go_on():
    table = frame_of([(1, "Ely")] * 9 + [(2, "Rye")] * 9, ["store_id", "town"])
    with pytest.raises(AssocError, match="name the `columns`"):
        outliers(table)
    assert outliers(table, columns="store_id,town").summary["rule_count"] == 4


def test_without_a_support_the_count_is_the_lowest_that_fits_the_budget():
    rng, names = random.Random(1), [f"q{n}" for n in range(26)]
    rows = [["yes" if rng.random() < 0.03 else "no" for _ in names] for _ in range(150)]
    rows[7][:9] = ["yes"] * 9
    baskets = [[f"{name}={cell}" for name, cell in zip(names, row, strict=True)] for row in rows]
    frequent = oracle.itemsets(baskets, 10, 3)
    counts = sorted((count for items, count in frequent.items() if len(items) > 1), reverse=True)
    least = counts[2500] + 1

    found = outliers(frame_of(rows, names))
    assert found.summary["min_count"] == least
    assert found.summary["itemset_count"] == sum(count >= least for count in frequent.values())
    assert f"Rules     0 in at least {least} rows" in repr(found)
    first = min(found.outliers, key=lambda row: row["rank"])
    count, item = min((sum(item in basket for basket in baskets), item) for item in baskets[7])
    assert (first["row_number"], first["reason"]) == (8, "this row has few of the usual values")
    assert first["explanation"].startswith(f"{first['reason']}; its rarest is {item}, in {count} r")


def test_each_reason_is_shown_once_with_its_rows(engine):
    rows = [("416", "Toronto")] * 200 + [("514", "Montreal")] * 200 + [("613", "Ottawa")] * 200
    rows += [("416", f"Town {n}") for n in range(12)] + [("613", "Hull")] * 2
    rows += [("514", "Laval")]
    table = engine.load(["id", "area", "city"], [(n, *row) for n, row in enumerate(rows)])
    with engine.call("outliers", table, id="id") as found:
        reasons = Counter(row["reason"] for row in found.outliers)
        shown = repr(found).split("by reason\n")[1].splitlines()[1:]
        assert found.summary["min_count"] == 10
    assert reasons == {
        None: 600,
        "area=514 implies city=Montreal in 99.5% of rows": 1,
        "area=613 implies city=Ottawa in 99.0% of rows": 2,
        "area=416 implies city=Toronto in 94% of rows": 12,
    }
    assert [" ".join(line.split()).split(" implies")[0] for line in shown] == [
        "0.995 1 614 area=514",
        "0.990 2 612, 613 area=613",
        "0.943 12 600, 601, 602 area=416",
    ]

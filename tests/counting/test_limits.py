"""Runs that would never end are refused with a way out, and memory limits hold."""

import math
import random
import re
import resource

import duckdb
import pyarrow
import pytest

from assoc_orchestrator import AssocError, mine, sequences
from assoc_orchestrator.runtime.templates import load_macros
from support import oracle
from support.command import assoc_rules, refusal
from support.tables import baskets_of

COLUMNS = ["--basket", "basket", "--item", "item"]
VISITS = {"customer": "customer", "time": "time", "item": "item"}


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (4 * 10**9, 4 * 10**9))


@pytest.mark.parametrize(
    ("items", "size", "figure", "fitting"),
    [
        (60, 50, "itemsets up to size 6", 4),
        (20, 20, "itemsets up to size 9 split into about 1", 8),
        (50_000, 5, "1,249,975,000", 1),
    ],
)
@pytest.mark.one_python
def test_two_equal_baskets_are_refused_under_a_memory_cap(tmp_path, items, size, figure, fitting):
    source = tmp_path / "equal.csv"
    lines = [f"{basket},{item}" for basket in (1, 2) for item in range(items)]
    source.write_text("\n".join(["basket,item", *lines]))
    settings = ["--min-count", 2, "--max-size", size, "--threads", 2]
    message = refusal("mine", source, *COLUMNS, *settings, preexec_fn=cap_memory)
    assert figure in message
    assert f"set --max-size to {fitting}," in message


def test_without_a_support_two_equal_baskets_are_not_refused(duck):
    summary = duck.mine([range(60)] * 2, max_size=50).summary
    assert (summary["min_count"], summary["itemset_count"]) == (3, 0)


@pytest.mark.parametrize(
    "limit", [{"max_candidates": 200}, {"max_itemsets": 500}, {"max_rules": 5000}]
)
def test_the_size_that_a_refusal_names_fits(engine, limit):
    baskets = baskets_of("abcdefghij*2")
    with pytest.raises(AssocError, match=f"`{next(iter(limit))}`") as refused:
        engine.mine(baskets, max_size=10, **limit)
    size = int(re.search(r"`max_size` to (\d+)", str(refused.value))[1])
    assert len(engine.mine(baskets, max_size=size, **limit).rules) > 0


def test_too_many_rules_stop_the_search_at_the_first_size_that_gives_them(engine):
    baskets = baskets_of("abcdefghij*2")
    count = sum(math.comb(10, size) * (2**size - 2) for size in (2, 3, 4))
    with pytest.raises(AssocError, match=f"up to size 4 split into about {count:,} rules"):
        engine.mine(baskets, min_count=2, max_size=10, max_rules=1000)
    assert len(engine.mine(baskets, min_count=2, max_size=4, max_rules=count).rules) == count
    # So close to the limit, the decision is left to the exact count.
    with pytest.raises(AssocError, match=f"as many as {count:,} rules"):
        engine.mine(baskets, min_count=2, max_size=4, max_rules=count - 1)


def advised_count(refused):
    return int(re.search(r"set `min_count` to (\d+)", str(refused.value))[1])


def skewed_baskets():
    chance = random.Random(3)
    return [[item for item in range(30) if chance.random() < 0.6 - item / 60] for _ in range(200)]


@pytest.mark.parametrize("limit", [{"max_candidates": 900}, {"max_itemsets": 3000}], ids=str)
def test_the_count_that_a_refusal_names_works(engine, limit):
    with pytest.raises(AssocError, match="in place of `min_support`") as refused:
        engine.mine(skewed_baskets(), min_support=0.01, **limit)
    assert engine.mine(skewed_baskets(), min_count=advised_count(refused), **limit).rules


def skewed_visits():
    return [
        {"customer": number // 5, "time": number, "item": item}
        for number, basket in enumerate(skewed_baskets())
        for item in basket[:4]
    ]


@pytest.mark.parametrize("limits", [{}, {"max_gap": 3}], ids=str)
def test_a_sample_of_sequences_leaves_the_result_as_it_is(engine, decide, limits):
    table = engine.load(list(VISITS), [tuple(map(row.get, VISITS)) for row in skewed_visits()])

    def found():
        settings = VISITS | limits | {"min_count": 15, "max_size": 4}
        rows = engine.call("sequences", table, **settings).sequences.rows()
        return {row["sequence_text"]: row["customer_count"] for row in rows}

    unsampled = found()
    decide("most_unforeseen_candidates", 0)
    assert found() == unsampled
    assert any(text.count(">") == 2 for text in unsampled)


def visits_of_everything(customers, visits, items):
    return [
        {"customer": customer, "time": time, "item": item}
        for customer in range(customers)
        for time in range(visits)
        for item in range(items)
    ]


@pytest.mark.parametrize(("limits", "size"), [({}, 4), ({"max_gap": 1}, 3)], ids=str)
def test_a_sample_of_sequences_sees_the_later_sizes(decide, limits, size):
    # Every sequence of the 60 items is frequent, so the size k has over 60 ** k candidates.
    rows = visits_of_everything(2, 4, 60)
    settings = VISITS | limits | {"min_count": 2, "max_element_size": 1, "max_size": 4}
    decide("most_unforeseen_candidates", 1000)
    with pytest.raises(AssocError, match=f"By a sample, size {size} has") as refused:
        sequences(rows, **settings, max_candidates=60**size // 4)
    estimate = int(re.search(r"has ([\d,]+)", str(refused.value))[1].replace(",", ""))
    assert 60**size / 4 < estimate <= 60**size
    assert "set `max_size` to 2" in str(refused.value)


@pytest.mark.parametrize(
    ("engine", "parts"), [("duck", 1), ("duck", 3), ("postgres", 1)], indirect=["engine"]
)
def test_the_pairs_of_common_items_show_what_size_three_costs(engine, parts, decide):
    # Three hubs follow and precede 150 other items, so each is the middle of 153 * 153 candidates.
    # Each other item is the middle of 3 * 3, and the sample's runs cover 125 of those items.
    rows = [
        (f"{item}-{copy}", time, name)
        for item in range(150)
        for copy in (1, 2)
        for time, names in enumerate(["abc", [str(item)], "abc"])
        for name in names
    ]
    table = engine.load(list(VISITS), rows)
    settings = VISITS | {"min_count": 2, "max_element_size": 1, "max_size": 3}
    decide("most_unforeseen_candidates", 0)
    decide("most_lookups", 40_000)
    decide("pair_parts", parts)
    with pytest.raises(AssocError, match=r"By a sample, size 3 has 71,352 .* `max_size` to 2"):
        engine.call("sequences", table, **settings)
    decide("most_lookups", 10**9)
    found = engine.call("sequences", table, **settings).sequences.rows()
    assert sum(row["set_size"] == 3 for row in found) == 3 * 150 * 3


def test_a_search_of_sequences_that_is_well_under_way_may_take_more_lookups():
    # With 5 visits of 9 items, size 5 takes 2,624 lookups per line, where 2,000 are allowed.
    settings = VISITS | {"min_count": 2, "max_element_size": 1, "max_candidates": 60_000}
    found = sequences(visits_of_everything(20, 5, 9), max_size=5, min_confidence=1, **settings)
    assert len(found.sequences) == sum(9**size for size in range(1, 6))
    # The first large step gets no such room: 3 visits of 80 items take 2,133 per line at size 3.
    settings |= {"max_candidates": 520_000, "max_size": 3}
    with pytest.raises(AssocError, match="Size 3 has 512,000 candidates, too many to look for"):
        sequences(visits_of_everything(21, 3, 80), **settings)


@pytest.mark.parametrize(
    ("unforeseen", "size", "limit", "least", "most", "fitting"),
    [(20_000, 4, 300_000, 315_000, 882_000, 3), (10_000, 5, 2_000_000, 2_100_000, 4_485_600, 2)],
    ids=["the next size", "three sizes ahead"],
)
def test_a_sample_sees_the_rules_of_later_sizes(
    duck, decide, unforeseen, size, limit, least, most, fitting
):
    # Up to size 3 there are 117,600 rules. Size 4 adds 764,400, and size 5 adds 3,603,600.
    baskets = [range(15 * group, 15 * group + 15) for group in range(40)] * 2
    decide("most_unforeseen_candidates", unforeseen)
    with pytest.raises(AssocError, match=f"up to size {size} split into about") as refused:
        duck.mine(baskets, min_count=2, max_size=size, max_rules=limit)
    estimate = int(re.search(r"about ([\d,]+)", str(refused.value))[1].replace(",", ""))
    assert least < estimate < most
    assert f"set `max_size` to {fitting}" in str(refused.value)


def test_a_forecast_does_not_count_rules_that_are_not_confident(duck, decide):
    # Each basket lacks one of 12 items, so no rule is certain, of 26,334 splits up to size 5.
    baskets = [[item for item in range(12) if item != lacking] for lacking in range(12)]
    decide("most_unforeseen_candidates", 100)
    result = duck.mine(baskets, min_count=2, max_size=5, min_confidence=1, max_rules=1000)
    assert (len(result.rules), result.summary["itemset_count"]) == (0, 1585)


def test_the_count_that_a_refusal_of_sequences_names_works():
    rows, settings = skewed_visits(), VISITS | {"max_itemsets": 2000}
    with pytest.raises(AssocError, match="sequences up to size") as refused:
        sequences(rows, min_count=2, **settings)
    assert len(sequences(rows, min_count=advised_count(refused), **settings).sequence_rules) > 0


@pytest.mark.parametrize("strategy", ["dense", "sparse"])
def test_a_forecast_leaves_the_result_as_it_is(engine, decide, strategy):
    baskets = skewed_baskets()
    decide("is_dense", strategy == "dense")
    decide("most_unforeseen_candidates", 20)
    found = engine.mine(baskets, min_count=12, max_size=4, min_confidence=1)
    assert found.summary["itemset_count"] == len(oracle.itemsets(baskets, 12, 4))


def test_a_forecast_sees_the_later_levels(duck, decide):
    # Each 15 items make 32,767 itemsets, of which 455 have three items.
    baskets = [range(15 * group, 15 * group + 15) for group in range(40)] * 2
    decide("most_unforeseen_candidates", 10_000)
    with pytest.raises(AssocError, match="By a sample, there are about") as refused:
        duck.mine(baskets, min_count=2, max_size=15, max_itemsets=150_000)
    size = int(re.search(r"up to size (\d+)", str(refused.value))[1])
    # Up to size 4 there are 77,600, and up to size 6 there are 397,920.
    assert size in (5, 6)


@pytest.mark.parametrize(("limit", "count"), [("max_itemsets", 1023), ("max_rules", 57_002)])
def test_a_search_that_a_sample_let_through_may_reach_twice_a_default_limit(
    duck, decide, limit, count
):
    catalog = load_macros("duckdb").setting_catalog()

    def mined(default, **given):
        decide("setting_catalog", catalog | {limit: catalog[limit] | {"default": default}})
        return duck.mine(baskets_of("abcdefghij*2"), min_count=2, max_size=10, **given)

    # The forecast starts at size 3, and falls far short.
    decide("most_unforeseen_candidates", 100)
    decide("forecast_margin", 1000)
    result = mined(count * 2 // 3)
    assert (result.summary["itemset_count"], len(result.rules)) == (1023, 57_002)
    with pytest.raises(AssocError, match=f"`{limit}`"):
        mined(count * 2 // 5)
    with pytest.raises(AssocError, match=f"`{limit}`"):
        mined(count * 2 // 3, **{limit: count * 2 // 3})


def test_splits_that_cannot_be_confident_do_not_count(engine):
    singles = [[item] for item in "abcdef" for _ in range(20)]
    subsets = [[item for item in "abcdef" if item != left_out] for left_out in "abcdef"] * 3
    result = engine.mine(
        [list("abcdef"), *subsets, *singles], min_count=1, min_confidence=0.9, max_rules=10
    )
    assert len(result.rules) == 0


def test_one_huge_basket_among_small_ones_is_refused(duck):
    baskets = [list(range(9000))] + [[item] for item in range(9000)]
    with pytest.raises(AssocError, match="Baskets with thousands of items hold 40,495,500 pairs"):
        duck.mine(baskets, min_count=2, max_candidates=30_000_000)


@pytest.fixture(scope="module")
def large_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("large") / "lines.parquet"
    lines = "select range // 8 as basket, hash(range) % 1000 as item from range(4000000)"
    duckdb.sql(lines).to_parquet(str(path))
    return path


def test_a_small_memory_limit_gives_the_same_result(large_file):
    settings = {"basket": "basket", "item": "item", "min_count": 45, "min_confidence": 0}
    spilled = mine(large_file, memory_limit="150MB", threads=1, **settings).rules.to_arrow()
    assert len(spilled) > 100
    assert spilled.sort_by("rule_id") == mine(large_file, **settings).rules.to_arrow().sort_by(
        "rule_id"
    )


def test_a_full_spill_folder_is_named_as_the_cause(large_file):
    limits = [
        "--memory-limit",
        "100MB",
        "--threads",
        1,
        "--engine-setting",
        "max_temp_directory_size=1MB",
    ]
    assert "The disk is full" in refusal("mine", large_file, *COLUMNS, *limits)


def test_engine_settings_are_applied_or_refused(large_file):
    assert "refuses the setting memory_limit" in refusal(
        "mine", large_file, *COLUMNS, "--memory-limit", "lots"
    )
    assert "NAME=VALUE" in refusal("mine", large_file, *COLUMNS, "--engine-setting", "threads")
    shown = assoc_rules(
        "mine", large_file, *COLUMNS, "--min-count", 45, "--threads", 3, "--show-sql"
    )
    assert "rowid % 3" in shown.stderr


def test_the_users_connection_keeps_its_settings():
    connection = duckdb.connect()
    connection.from_arrow(pyarrow.table({"b": [1] * 4, "i": [1, 2, 3, 4]})).create("lines")
    before = connection.sql("select name, value from duckdb_settings()").fetchall()
    result = mine(connection, basket="b", item="i", min_count=1)
    with pytest.raises(AssocError, match="max_candidates"):
        mine(connection, basket="b", item="i", min_count=1, max_candidates=1)
    assert len(result.itemsets) == 15
    assert connection.sql("select name, value from duckdb_settings()").fetchall() == before

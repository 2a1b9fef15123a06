"""Recommendations equal trying every rule on every basket."""

import random
from collections import Counter, defaultdict

import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from assoc_orchestrator import AssocError, also_bought, evaluate, load, mine, recommend
from assoc_orchestrator.runtime.templates import load_macros
from support import oracle
from support.command import assoc_rules, refusal
from support.samples import AWKWARD, baskets_of_letters
from support.tables import baskets_of

COLUMNS = {"basket": "basket", "item": "item"}


def lines_of(baskets):
    return [(key, item) for key, basket in enumerate(baskets) for item in basket]


def frame_of(baskets):
    return pyarrow.table(list(zip(*lines_of(baskets), strict=True)), names=["basket", "item"])


def offers_by(key, rows):
    found = defaultdict(list)
    for row in sorted(rows, key=lambda row: row["rank"]):
        offers = found[row[key] if isinstance(key, str) else tuple(row[name] for name in key)]
        offers.append((row["item"], row["rule_id"]))
        assert row["rank"] == len(offers)
    return dict(found)


def expected_offers(baskets, rules, *arguments):
    offers = (oracle.recommendations(basket, rules, *arguments) for basket in baskets)
    return {key: found for key, found in enumerate(offers) if found}


def popular_in(result):
    singles = [row for row in result.itemsets if row["set_size"] == 1]
    return [
        row["items"][0] for row in sorted(singles, key=lambda r: (-r["basket_count"], r["items"]))
    ]


@pytest.mark.every_engine("spark", "bigquery")
def test_any_baskets_get_what_trying_every_rule_gives(engine):
    @settings(**engine.tries)
    @given(
        mined=baskets_of_letters,
        baskets=baskets_of_letters,
        top=st.integers(1, 4),
        rank_by=st.sampled_from(["confidence", "lift", "leverage", "support"]),
        fills=st.booleans(),
    )
    @example(baskets_of("abc*3 abd*2 cd e*2"), baskets_of("a ab z abcd"), 3, "lift", True)
    def check(mined, baskets, top, rank_by, fills):
        table = engine.load(["basket", "item"], lines_of(baskets))
        chosen = {"top": top, "rank_by": rank_by, "fill_popular": fills}
        with engine.mine(mined, min_count=2, max_size=4 if engine.name != "spark" else 3) as result:
            popular = popular_in(result) if fills else ()
            expected = expected_offers(baskets, result.rules.rows(), top, rank_by, popular)
            with engine.call("recommend", table, rules=result, **chosen) as found:
                rows = found.rows()
            assert offers_by("basket", rows) == expected
            assert not fills or all(row["is_popular"] == (row["rule_id"] is None) for row in rows)
            cart = [(row["item"], row["rule_id"]) for row in result.recommend(baskets[0], **chosen)]
            assert cart == expected.get(0, [])

    check()


@pytest.mark.parametrize("item_count", [100, 400], ids=["two masks", "no masks"])
def test_many_items_in_several_batches(engine, item_count, monkeypatch):
    monkeypatch.setattr(load_macros("duckdb"), "batch_count", lambda *_: 3)
    chance = random.Random(item_count)
    starts = [chance.randrange(item_count) for _ in range(900)]
    baskets = [[(start + chance.randrange(5)) % item_count for _ in range(5)] for start in starts]
    table = engine.load(["basket", "item"], [*lines_of(baskets), (900, -1)])
    with engine.mine(baskets, min_count=2, max_size=4, min_confidence=0.6) as result:
        expected = expected_offers(
            [*baskets, [-1]], result.rules.rows(), 9, "confidence", popular_in(result)
        )
        found = engine.call("recommend", table, rules=result, top=9, fill_popular=True)
        assert offers_by("basket", found) == expected


def test_an_item_is_offered_once_and_never_if_the_basket_has_it():
    result = mine(frame_of(baskets_of("ac*2 bc*2 d")), **COLUMNS, min_count=2, min_confidence=1)
    found = recommend(frame_of(baskets_of("ab abc")), rules=result)
    assert [(row["basket"], row["item"]) for row in found] == [(0, "c")]
    assert found.to_arrow().column_names[0] == "basket"
    assert result.recommend(["a", "b", "c"]).rows() == []


def test_each_segment_gets_its_own_rules(engine):
    stores = {"north": baskets_of("ab*3 c*4"), "south": baskets_of("ac*3 b*5")}
    rows = [(store, *line) for store, baskets in stores.items() for line in lines_of(baskets)]
    names = ["Store", "basket", "item"]
    carts = engine.load(names, [(store, 1, "a") for store in ("north", "south", "unknown")])
    with engine.call("mine", engine.load(names, rows), **COLUMNS, by="store") as result:
        found = engine.call("recommend", carts, rules=result, top=2, fill_popular=True)
        assert sorted((row["Store"], row["rank"], row["item"]) for row in found) == [
            ("north", 1, "b"),
            ("north", 2, "c"),
            ("south", 1, "c"),
            ("south", 2, "b"),
        ]
        pairs = {
            (row["Store"], row["item"], row["also_bought"])
            for row in result.also_bought(rank_by="confidence")
        }
        assert {("north", "a", "b"), ("south", "a", "c")} < pairs
        with pytest.raises(AssocError, match="by segment, which a cart lacks"):
            result.recommend(["a"])


def test_any_shape_and_any_text_and_an_empty_basket():
    result = mine(frame_of([AWKWARD[:5]] * 3 + [AWKWARD[3:9]] * 2), **COLUMNS, max_size=2)
    baskets = [AWKWARD[:2], [], AWKWARD[4:]]
    carts = pyarrow.table({"Cart No": range(3), "things": baskets})
    found = recommend(carts, rules=result, shape="list", basket="cart no", fill_popular=True)
    expected = expected_offers(baskets, result.rules.rows(), 5, "confidence", popular_in(result))
    assert offers_by("Cart No", found) == expected
    assert [row["item"] for row in result.recommend(AWKWARD[:2])] == [
        item for item, rule in expected[0] if rule
    ]


def test_also_bought_is_what_a_cart_of_one_item_gets(engine):
    with engine.mine(baskets_of("abc*3 abd*2 cd*4 ae*2 b"), min_count=2) as result:
        rules = [rule for rule in result.rules if rule["consequent_size"] == 1]
        rows = [
            row | {"page": row["item"], "item": row["also_bought"]}
            for row in result.also_bought(top=2, rank_by="confidence")
        ]
        assert offers_by("page", rows) == {
            item: oracle.recommendations([item], rules, 2) for item in "abcde"
        }


def test_the_command_takes_the_stored_columns_and_writes_beside_the_rules(tmp_path):
    baskets = [[1, 2, 3]] * 3 + [[1, 2]] + [[4]]
    pyarrow.parquet.write_table(frame_of(baskets), tmp_path / "lines.parquet")
    (tmp_path / "carts.csv").write_text("Item;Basket\n1;x\n2;x\n")
    for out in ("results", "results.duckdb"):
        run = {"cwd": tmp_path}
        assoc_rules("mine", "lines.parquet", "--basket=basket", "--item=item", "--out", out, **run)
        recommending = ["recommend", "carts.csv", "--rules", out, "--out", out]
        assert "} => {3}" in assoc_rules(*recommending, **run).stdout
        assert "already holds results" in refusal(*recommending, **run)
        assoc_rules(*recommending, "--overwrite", **run)
        stored = load(tmp_path / out)
        assert [row["item"] for row in stored.recommend([1, "2"])] == [3]
        assert len(also_bought(tmp_path / out, rank_by="confidence")) == 6
    written = pyarrow.parquet.read_table(tmp_path / "results/recommendations.parquet")
    assert written.select(["Basket", "item", "rank"]).to_pylist() == [
        {"Basket": "x", "item": 3, "rank": 1}
    ]
    shown = assoc_rules("recommend", "--rules=results", "--cart=1", "--cart=2", cwd=tmp_path)
    assert "} => {3}" in shown.stdout
    assert "Give either" in refusal("recommend", "--rules=results", cwd=tmp_path)
    assert "Give either" in refusal(*recommending[:4], "--cart=1", cwd=tmp_path)


def test_a_source_that_gets_nothing_is_told_why():
    result = mine(frame_of(baskets_of("ab*3")), **COLUMNS)
    for carts, advice in {"x": "share no item", "ab": "No rule offers"}.items():
        assert advice in recommend(frame_of([carts]), rules=result).summary["advice"]
    with pytest.raises(AssocError, match="Give either"):
        recommend(frame_of(["a"]), rules=result, cart=["a"])
    with pytest.raises(AssocError, match="own column rank"):
        recommend(pyarrow.table({"rank": [1], "item": ["a"]}), rules=result, basket="rank")


def test_evaluation_equals_hiding_items_by_hand(engine):
    chance = random.Random(3)
    baskets = [chance.sample("abcdefghij"[start : start + 4], 3) for start in [0, 0, 3, 6] * 30]
    baskets += [["k"]] * 10
    table = engine.load(["basket", "item"], lines_of(baskets))
    thresholds = {"min_count": 3, "max_size": 2, "min_confidence": 0.4, "holdout": 0.3}
    with engine.call("evaluate", table, **COLUMNS, **thresholds, top=2) as found:
        figures = {row.pop("method"): row for row in found.evaluation}

    held = [key for key in range(len(baskets)) if oracle.text_id(str(key)) < 0.3 * 2**63]
    mined = [basket for key, basket in enumerate(baskets) if key not in held]
    rules = mine(frame_of(mined), **COLUMNS, **thresholds | {"holdout": None}).rules.rows()
    counts = Counter(item for basket in mined for item in basket)
    popular = sorted(counts, key=lambda item: (-counts[item], item))
    tested = [
        sorted(baskets[key], key=lambda item, key=key: oracle.text_id(f"{key}|{item}"))
        for key in held
        if len(baskets[key]) > 1
    ]
    methods = {
        "rules": (rules, []),
        "rules, then popular": (rules, popular),
        "popular": ([], popular),
    }
    for method, (used, filling) in methods.items():
        offers = [
            [item for item, _ in oracle.recommendations(shown, used, 2, popular=filling)]
            for _, *shown in tested
        ]
        ranks = [o.index(b[0]) + 1 for o, b in zip(offers, tested, strict=True) if b[0] in o]
        assert figures[method] == pytest.approx(
            {
                "hit_rate": len(ranks) / len(tested),
                "mean_reciprocal_rank": sum(1 / rank for rank in ranks) / len(tested),
                "coverage": len({item for items in offers for item in items}) / 11,
                "served": sum(map(bool, offers)) / len(tested),
            }
        )
    assert figures["rules"]["hit_rate"] > figures["popular"]["hit_rate"]


def test_evaluation_needs_baskets_of_two_items():
    with pytest.raises(AssocError, match="none can be hidden"):
        evaluate(frame_of(baskets_of("a*30 b*30")), **COLUMNS)


def test_a_carts_offers_outlive_the_result_that_nobody_kept(tmp_path):
    mine(frame_of(baskets_of("ab*3")), **COLUMNS, out=tmp_path).close()
    offers = load(tmp_path).recommend("a")
    assert [row["item"] for row in offers] == ["b"]


@pytest.mark.parametrize("fills", [False, True])
def test_unknown_items_are_pointed_out_even_if_popular_ones_fill_the_gap(fills):
    chosen = {"rules": mine(frame_of(baskets_of("ab*3")), **COLUMNS), "fill_popular": fills}
    assert "no item with the cart" in recommend(cart="a,b", **chosen).summary["advice"]
    assert "share no item" in recommend(frame_of(["x"]), **chosen).summary["advice"]
    assert recommend(cart=["a", "x"], **chosen).summary["advice"] is None


def test_a_warehouse_asks_for_a_schema_in_place_of_files(postgres, tmp_path):
    table = postgres.load(["basket", "item"], [(1, "a")])
    with pytest.raises(AssocError, match="must be a schema and not files"):
        postgres.call("recommend", table, rules=str(tmp_path))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("a,b,c\na,b\na\n", {"shape": "rows"}),
        ("item 1,item 2\na,b\na,b\na,\n", {"shape": "rows", "header": True}),
        ("id,things\n1,a|b\n2,a|b\n3,a\n", {"shape": "list", "basket": "id"}),
        ('items\n"a,b"\n"a,b"\na\n', {"shape": "list"}),
        ("id,a,b\n1,1,1\n2,1,1\n3,1,0\n", {"shape": "onehot", "basket": "id"}),
        ("x,y,z\na,b,c\na,b,d\na,e,f\n", {"shape": "table", "columns": ["x", "y"]}),
        (
            "s,n,i,q\n1,1,a,1\n1,1,b,1\n1,2,a,1\n1,2,b,1\n2,1,a,1\n2,1,b,0\n",
            {"basket": ["s", "n"], "item": "i", "quantity": "q"},
        ),
    ],
)
def test_a_file_is_read_as_the_mined_one_was(tmp_path, text, reading):
    (file := tmp_path / "baskets.csv").write_text(text)
    mine(file, **reading, out=tmp_path / "results").close()
    unasked = recommend(file, rules=tmp_path / "results", header=reading.get("header")).rows()
    assert unasked == recommend(file, rules=tmp_path / "results", **reading).rows()
    assert len(unasked) == 1

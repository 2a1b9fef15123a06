"""Stored rules are applied to a source as it was mined, unless the user says otherwise."""

import pytest

from assoc_orchestrator import AssocError, evidence, mine, outliers, recommend, rules, score
from support.tables import unchanged

READ = {"basket": "b", "item": "i"}
# In baskets 5 to 9, y was returned.
LINES = [(b, "x", 1) for b in range(12)] + [(b, "y", 1 if b < 5 else -1) for b in range(10)]


def written(folder, delimiter=",", encoding="utf-8", rows=(("b", "i", "q"), *LINES), name="o.csv"):
    text = "".join(delimiter.join(map(str, row)) + "\n" for row in rows)
    (folder / name).write_text(text.replace("y", "é"), encoding)
    return folder / name


@pytest.mark.parametrize("named", [{}, READ])
@pytest.mark.parametrize(
    "settings",
    [{"quantity": "q"}, {"where": "q > 0"}, {"delimiter": ":"}, {"encoding": "cp1252"}],
    ids=lambda settings: next(iter(settings)),
)
def test_the_mined_file_scores_as_unchanged(tmp_path, settings, named):
    file = written(tmp_path, settings.get("delimiter", ","), settings.get("encoding", "utf-8"))
    mine(file, **READ, **settings, out=tmp_path / "results")
    scores = score(file, rules=tmp_path / "results", **named)
    assert unchanged(scores) == scores.summary["rule_count"] == 2


def test_a_file_without_a_header_scores_as_unchanged(tmp_path):
    file = written(tmp_path, rows=LINES)
    result = mine(file, basket="column_1", item="column_2", header=False)
    assert unchanged(score(file, rules=result)) == 2


def test_evidence_has_the_baskets_that_were_counted_unless_told_otherwise(tmp_path):
    file = written(tmp_path)
    result = mine(file, **READ, where="b < 5")
    rule = result.rules.rows()[0]
    found = {"rules": result, "rule_id": rule["rule_id"]}
    assert len(evidence(file, **found)) == len(result.evidence(rule["rule_id"])) == 5
    assert len(evidence(file, **found, where="b < 7")) == 7
    assert len(evidence(file, **found, where="")) == 10


def test_a_returned_item_is_offered_again(tmp_path):
    file = written(tmp_path)
    offers = recommend(file, rules=mine(file, **READ, quantity="q"), **READ)
    assert sorted(int(offer["b"]) for offer in offers) == list(range(5, 12))


def test_carts_need_no_quantities(tmp_path):
    carts = written(tmp_path, rows=[("b", "i"), (1, "x")], name="carts.csv")
    result = mine(written(tmp_path), **READ, quantity="q")
    assert [offer["item"] for offer in recommend(carts, rules=result)] == ["é"]


def test_a_filter_that_cannot_apply_is_named_with_a_way_out(tmp_path):
    carts = written(tmp_path, rows=[("b", "i"), (1, "x")], name="carts.csv")
    result = mine(written(tmp_path), **READ, where="q > 0")
    with pytest.raises(AssocError, match=r"as the mined one was, with `where` 'q > 0'.* '' for"):
        recommend(carts, rules=result)
    assert len(recommend(carts, rules=result, where="")) == 1


def test_outliers_look_at_the_rows_and_columns_that_were_mined(tmp_path):
    file = written(tmp_path)
    result = mine(file, shape="table", columns=["i", "q"], where="b < 8")
    summary = outliers(file, rules=result).summary
    assert (summary["row_count"], summary["item_columns"]) == (16, "i, q")


def test_lines_are_read_as_lines_whatever_was_mined(tmp_path):
    baskets = written(tmp_path, " ", rows=[("x", "y")] * 3, name="baskets.dat")
    result = mine(baskets, shape="rows", delimiter=" ")
    assert len(recommend(written(tmp_path), rules=result, **READ)) == 2


def test_itemsets_for_the_top_rules_refuse_settings_that_they_are_too_few_for(duck):
    top = duck.mine(["ab"] * 6 + ["a", "b"] * 3 + ["cd"] * 2, top_k=2, min_confidence=0.1)
    assert len(rules(top, top_k=1, min_confidence=0.5).rules) == 1
    with pytest.raises(AssocError, match="give only 0 under these; mine them with the same"):
        rules(top, top_k=2, min_confidence=0.9)

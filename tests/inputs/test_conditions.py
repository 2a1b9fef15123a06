"""A mistyped column in `where` is refused by name, and other names that DuckDB knows are not."""

import duckdb
import pytest

from assoc_orchestrator import AssocError, mine

LINES = {"basket": "b", "item": "i", "min_count": 1}


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "lines.parquet"
    rows = "(1, 'x', 5, [1], {'size': 1}), (2, 'y', 9, [2], {'size': 2})"
    duckdb.sql(f"from (values {rows}) as lines(b, i, Price, tags, box)").to_parquet(str(path))
    return path


@pytest.mark.parametrize("where", ["prise > 5", "price > 5 and abs(prise) in (1, 2)", "prise"])
def test_a_mistyped_column_is_refused_with_the_right_ones(source, where):
    message = 'no column named "prise" for `where`; the columns are b, i, Price, tags, box.'
    with pytest.raises(AssocError, match=message):
        mine(source, where=where, **LINES)


@pytest.mark.parametrize(
    "where",
    [
        "PRICE > 5",
        "box.size = 2",
        "file_row_number = 1",
        "price > 5 and user is not null",
        "b in (select n from range(2, 3) as numbers(n))",
        "len([tag for tag in tags if tag > 1]) > 0",
        "len(list_filter(tags, lambda tag: tag > 1)) > 0",
    ],
)
def test_other_names_are_left_to_the_engine(source, where):
    with mine(source, where=where, **LINES) as result:
        assert [row["items"] for row in result.itemsets] == [["y"]]

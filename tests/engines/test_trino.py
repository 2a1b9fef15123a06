"""What a run costs on Trino, which drops one table with each statement."""

import gzip
import itertools
from unittest import mock

import pytest
from trino.dbapi import Cursor

import assoc_orchestrator as assoc
from support.project import shared_file

SETTINGS = {"min_count": 18, "max_size": 5}


def load_retail(trino, file):
    """Each statement takes part of the file as one text, since Trino limits a query's length."""
    trino.query("create table retail (basket bigint, item varchar)")
    with gzip.open(file, "rt") as lines:
        for number, part in enumerate(itertools.batched(lines, 15000, strict=False)):
            trino.query(
                f"insert into retail select {number} * 15000 + place, item"
                f" from unnest(split('{';'.join(line.strip() for line in part)}', ';'))"
                " with ordinality as baskets (line, place)"
                " cross join unnest(split(line, ' ')) as items (item)"
            )


@pytest.mark.one_python
def test_retail_to_size_five_with_rules_and_findings_takes_few_statements(trino):
    file = shared_file("retail.dat.gz")
    load_retail(trino, file)
    before = trino.tables()
    with mock.patch.object(Cursor, "execute", autospec=True, side_effect=Cursor.execute) as sent:
        with trino.call("mine", "retail", basket="basket", item="item", **SETTINGS) as result:
            run_statements = sent.call_count
            counts = len(result.itemsets), len(result.rules), len(result.findings)
            sent.reset_mock()
        closing_statements = sent.call_count
    assert 0 < closing_statements < run_statements + closing_statements <= 45
    assert trino.tables() == before
    with assoc.mine(file, shape="rows", **SETTINGS) as local:
        assert counts == (len(local.itemsets), len(local.rules), len(local.findings))

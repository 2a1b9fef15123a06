"""PostgreSQL plans from a sample of each table, which can miss the few single items among many
itemsets. It then expects one row where there are hundreds, and would nest its loops."""

import re

import psycopg
import pytest

from assoc_orchestrator import mine
from assoc_orchestrator.engines.dbapi import Warehouse
from assoc_orchestrator.runtime.templates import load_macros
from support.samples import random_baskets


def rows_discarded(plan):
    """The pairs of rows that the joins of a plan compared in vain."""
    own = plan.get("Rows Removed by Join Filter", 0) * plan["Actual Loops"]
    return own + sum(map(rows_discarded, plan.get("Plans", [])))


def hide_small_itemsets(connection, table):
    """Leave statistics that know of no itemset with under three items."""
    connection.execute(f"""
        create temporary table small as select * from {table} where set_size < 3;
        delete from {table} where set_size < 3;
        analyze {table};
        insert into {table} select * from small
    """)


@pytest.mark.parametrize("guard", ["settings", "query"])
def test_rules_are_joined_in_one_pass_whatever_the_sample_held(postgres, guard, monkeypatch):
    """Each guard must do alone, since some queries have only the one or the other."""
    plans, execute = [], Warehouse.execute

    def explain_rules(engine, sql):
        if "splits_1" in sql:
            hide_small_itemsets(connection, re.search(r"assoc_work_\w+_itemsets", sql)[0])
            plans.extend(connection.execute(f"explain (analyze, format json) {sql}").fetchone()[0])
        else:
            execute(engine, sql)

    baskets = random_baskets(1, 60, range(14), 0.6)
    rows = [(key, item) for key, basket in enumerate(baskets) for item in basket]
    table = postgres.load(["basket", "item"], rows)
    settings = {"min_count": 3, "max_size": 4, "max_consequent_size": 1}
    monkeypatch.setattr(Warehouse, "execute", explain_rules)
    with psycopg.connect(**postgres.settings, autocommit=True) as connection:
        if guard == "query":
            connection.execute("set enable_nestloop = on")
        else:
            monkeypatch.setattr(load_macros("postgres"), "rare_condition", lambda test: test)
        with mine(connection, table, basket="basket", item="item", **settings) as result:
            assert rows_discarded(plans[0]["Plan"]) < len(result.rules)

"""A stage keeps its fields to itself, and leaves only the work tables that its result names.

Python functions stand in for the phases here, which the runtime calls as it calls macros.
"""

from contextlib import closing

import duckdb
import pytest

from assoc_orchestrator.engines.connect import open_engine
from assoc_orchestrator.runtime.driver import Driver, Watcher
from assoc_orchestrator.runtime.templates import load_macros

assoc = load_macros("duckdb")


@pytest.fixture
def driver():
    with closing(Driver(open_engine(duckdb.connect(), {}), Watcher())) as driver:
        yield driver


def stage_of(start):
    return lambda: {"start": start, "arguments": {"given": ""}, "state": {"noted": ""}}


def tables_left(driver):
    rows = driver.read("select table_name from duckdb_tables()")
    return sorted(row["table_name"].rpartition("_")[2] for row in rows)


def test_phases_share_the_declared_fields(driver):
    def start(stage):
        stage.update({"noted": stage["given"] + 1})
        return assoc.continue_with(finish, [assoc.read_step("rows", "select 3 as n")])

    def finish(stage, answers):
        return assoc.finish_with([stage["given"], stage["noted"], answers["rows"][0]["n"]])

    assert driver.carry_out(stage_of(start), given=1) == [1, 2, 3]


@pytest.mark.parametrize(
    "touch", [lambda stage: stage["other"], lambda stage: stage.update({"other": 1})]
)
def test_a_phase_cannot_touch_an_undeclared_field(driver, touch):
    with pytest.raises(AssertionError, match=r"other.*is not declared"):
        driver.carry_out(stage_of(touch))


def test_a_macro_cannot_read_an_undeclared_field(driver):
    with pytest.raises(AssertionError, match=r"lines.*is not declared"):
        driver.carry_out(stage_of(assoc.narrow_lines))


def test_a_caller_cannot_set_a_stages_state(driver):
    with pytest.raises(AssertionError, match=r"noted.*is no argument"):
        driver.carry_out(stage_of(assoc.finish_with), noted=1)


@pytest.mark.parametrize(
    "touch", [lambda caller: caller["noted"], lambda caller: caller.update({"noted": 1})]
)
def test_a_phase_cannot_touch_another_stages_field(driver, touch):
    def start(stage):
        callee = stage_of(lambda own: touch(own["given"]))
        return assoc.call_stage(callee, {"given": stage}, assoc.pass_on)

    with pytest.raises(AssertionError, match=r"noted.*belongs to another stage"):
        driver.carry_out(stage_of(start))


def make_two_tables(stage):
    return assoc.finish_with(
        {"query": f"select n from {assoc.work_table(stage, 'named')}"},
        assoc.create_steps(stage, "named", "select 1 as n")
        + assoc.create_steps(stage, "spent", "select 2 as n"),
    )


def test_only_the_tables_that_a_result_names_outlast_its_stage(driver):
    result = driver.carry_out(stage_of(make_two_tables))
    assert tables_left(driver) == ["named"]
    assert driver.read(result["query"]) == [{"n": 1}]
    driver.release()
    assert tables_left(driver) == []


@pytest.mark.parametrize(
    ("then", "left"), [(assoc.pass_on, ["named"]), (lambda *_: assoc.finish_with(None), [])]
)
def test_a_caller_takes_over_the_tables_of_a_result(driver, then, left):
    driver.carry_out(stage_of(lambda _: assoc.call_stage(stage_of(make_two_tables), {}, then)))
    assert tables_left(driver) == left

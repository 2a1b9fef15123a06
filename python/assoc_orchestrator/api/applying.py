"""Put rules to work on a source."""

import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Unpack

from assoc_orchestrator.api.jobs import Job
from assoc_orchestrator.api.results.applied import (
    AlsoBought,
    Evaluation,
    Evidence,
    Outliers,
    Recommendations,
    Scores,
)
from assoc_orchestrator.api.results.tables import Lendable
from assoc_orchestrator.api.settings import (
    AlsoBoughtArguments,
    EvaluateArguments,
    OutlierArguments,
    RecommendArguments,
    ScoreArguments,
)
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.storage.restore import standard_sequence_rules, standard_tables


def recommend(
    source: Any = None,
    table: str | None = None,
    *,
    rules: Any,
    **arguments: Unpack[RecommendArguments],
) -> Recommendations:
    """Offer items to each basket of a source, or to one `cart`.

    `rules` is a Result, or where `mine` wrote one. With the results of `sequences`, each customer
    gets offers for the next visit. A source that looks like the one that was mined needs no
    settings. For one cart after another, use Result.recommend.
    """
    job = Job(source, {"table": table, **arguments}, ["source", "ranking", "recommend"])
    is_cart = job.settings["cart"] is not None
    with job.running(["recommendations", "recommendation_summary"]) as driver:
        # A connection alone only says where the rules are.
        has_baskets = table or isinstance(source, str | os.PathLike) or hasattr(source, "columns")
        if has_baskets if is_cart else source is None:
            raise AssocError("Give either a source of baskets or the items of one `cart`.")
        with _reading(job, rules, has_source=not is_cart) as inputs:
            tables = job.finish(job.analyse(driver.assoc.recommend_stage, **inputs))
        return Recommendations(driver, tables, is_cart)


def also_bought(
    results: Any, schema: str | None = None, **arguments: Unpack[AlsoBoughtArguments]
) -> AlsoBought:
    """List each item's top companions. `results` is as for `rules`."""
    job = Job(results, {"table": schema, **arguments}, ["ranking", "companions"])
    with job.running(["also_bought", "companion_summary"]) as driver:
        with _reading(job, schema or results, has_source=False) as inputs:
            tables = job.finish(job.analyse(driver.assoc.also_bought_stage, **inputs))
        return AlsoBought(driver, tables)


def evaluate(
    source: Any, table: str | None = None, **arguments: Unpack[EvaluateArguments]
) -> Evaluation:
    """Mine a part of the baskets, and see how well its rules guess hidden items of the rest.

    With `time`, the earlier baskets are mined and the later ones tested.
    """
    job = Job(source, {"table": table, **arguments}, ["ranking", "evaluate"])
    with job.running(["evaluation", "evaluation_summary"]) as driver, job.reading() as opened:
        found = job.analyse(driver.assoc.evaluate_stage, source=opened)
        return Evaluation(driver, job.finish(found))


def outliers(
    source: Any,
    table: str | None = None,
    *,
    rules: Any = None,
    **arguments: Unpack[OutlierArguments],
) -> Outliers:
    """Rank the rows of a table of categories by how odd they are, and say why.

    The rules are the table's own, or else `rules`, which were mined with shape "table".
    """
    job = Job(source, {"table": table, **arguments}, ["outliers"])
    with job.running(["outliers", "exceptions", "outlier_summary"]) as driver:
        if rules is not None:
            driver.assoc.check_nothing_to_mine(arguments)
        with _reading(job, rules) as inputs:
            found = job.analyse(driver.assoc.outliers_stage, **inputs)
            tables = job.finish(found, stays=["outliers", "exceptions"])
        return Outliers(driver, tables, found["id_names"])


def score(
    source: Any, table: str | None = None, *, rules: Any, **arguments: Unpack[ScoreArguments]
) -> Scores:
    """Recount rules on another source, such as next month's, and tell how each has changed.

    `rules` is a Result, or where `mine` wrote one. The output's `name` is "score" by default.
    """
    job = Job(source, {"table": table, **_named("score", arguments)}, ["source"])
    with job.running(["rules", "summary"]) as driver, _reading(job, rules) as inputs:
        return Scores(driver, job.finish(job.analyse(driver.assoc.score_stage, **inputs)))


def evidence(
    source: Any,
    table: str | None = None,
    *,
    rules: Any,
    rule_id: int | Sequence[int] | None = None,
    **arguments: Unpack[ScoreArguments],
) -> Evidence:
    """List the baskets of a source that hold all items of a rule. `rules` is as for `score`."""
    given = {"table": table, "rule_id": rule_id, **_named("evidence", arguments)}
    job = Job(source, given, ["source", "evidence"])
    with job.running(["baskets", "summary"]) as driver, _reading(job, rules) as inputs:
        return Evidence(
            driver, job.finish(job.analyse(driver.assoc.evidence_stage, **inputs))["baskets"]
        )


def _named(name: str, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """A name of its own keeps an output from replacing the results that it was made from."""
    is_written = arguments.get("out") or arguments.get("out_schema")
    return {**arguments, "name": arguments.get("name") or (name if is_written else None)}


@contextmanager
def _reading(job: Job, rules: Any, *, has_source: bool = True) -> Iterator[dict[str, Any]]:
    """The source and the stored tables of an analysis. These have their say in how it is read."""
    stored = None if rules is None else _adopt(job, rules)
    if not has_source:
        yield {"stored": stored}
        return
    taken = _file_options(job) if stored else {}
    job.options |= taken
    if stored and "where" in job.settings["adopted"]:
        taken["where"] = job.settings["where"]
    try:
        with job.reading() as source:
            yield {"source": source, "stored": stored}
    except AssocError as error:
        if not taken:
            raise
        listed = " and ".join(f"`{name}` {value!r}" for name, value in taken.items())
        raise AssocError(
            f"{error} The source was read as the mined one was, with {listed}; give another value"
            " to change that, or '' for none."
        ) from error


def _adopt(job: Job, rules: Any) -> dict[str, str]:
    """Find the stored tables, and fill in the job's settings from their run record."""
    driver = job.driver
    is_path = isinstance(rules, os.PathLike) or (isinstance(rules, str) and "/" in rules)
    if is_path and driver.engine.dialect != "duckdb":
        raise AssocError(
            f"On {driver.engine.dialect}, `rules` must be a schema and not files; mine with"
            " `out_schema`, and give that."
        )
    stored = rules.lend_to(driver) if isinstance(rules, Lendable) else _stored_rules(job, rules)
    job.settings = driver.carry_out(
        driver.assoc.adoption_stage, settings=job.settings, stored=stored
    )
    return dict(stored)


def _stored_rules(job: Job, place: Any) -> dict[str, str]:
    """Where a place has both kinds of rules, naming a customer or a time chooses the sequences."""
    takes_sequences = "cart" in job.settings
    stored = job.stored(place, ["summary", *["sequence_summary"] * takes_sequences])
    asks_for_them = job.settings.get("customer") or job.settings.get("time")
    if "sequence_rules" in stored and (asks_for_them or "summary" not in stored):
        return {
            "rules": standard_sequence_rules(job.driver, stored),
            "sequences": stored["sequences"],
            "record": stored["sequence_summary"],
        }
    if "summary" not in stored:
        raise AssocError(f"{place} holds sequences but not their rules; build those too.")
    stored.pop("sequences", None)
    return standard_tables(job.driver, stored)


def _file_options(job: Job) -> dict[str, Any]:
    """The options that the mined file was read with, as far as they are open and can apply."""
    if not isinstance(job.source, str | os.PathLike):
        return {}
    is_workbook = ".xls" in os.fspath(job.source).lower()
    return {
        name: value
        for name, value in job.settings["file_options"].items()
        if job.options.get(name) is None and (name != "sheet" or is_workbook)
    }

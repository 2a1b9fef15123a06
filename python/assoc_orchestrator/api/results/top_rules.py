"""Pick the few rules to show. In SQL this last step would cost more than some whole runs."""

from collections.abc import Callable

from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.engine import Row

# How far down the ranking to look, per rule wanted. A glance may find fewer rules than wanted.
GLANCE = (4, 100)
SEARCH = (*GLANCE, 5000)


def pick_rules(
    driver: Driver,
    rules: str,
    by: list[str] | None,
    count: int,
    depths: tuple[int, ...],
    repeats: Callable[[Row, Row], bool],
) -> list[Row]:
    """The highest-ranking rules, less those that repeat one which was picked before."""
    for depth in (count * factor for factor in depths):
        leaders = driver.read(driver.assoc.leading_rules(rules, by, depth))
        picked: list[Row] = []
        for rule in leaders:
            if not any(repeats(earlier, rule) for earlier in picked):
                picked.append(rule)
            if len(picked) == count:
                return picked
        if len(leaders) < depth:
            break
    return picked


def overlaps(earlier: Row, rule: Row) -> bool:
    items = {*earlier["antecedent"], *earlier["consequent"]}
    return earlier.get("segment_id") == rule.get("segment_id") and not items.isdisjoint(
        [*rule["antecedent"], *rule["consequent"]]
    )


def explains(general: Row, rule: Row) -> bool:
    """Whether a rule makes another redundant. One that does always ranks above it."""
    return (
        general["consequent_id"] == rule["consequent_id"]
        and general.get("segment_id") == rule.get("segment_id")
        and general["confidence"] >= rule["confidence"]
        and set(general["antecedent"]) < set(rule["antecedent"])
    )

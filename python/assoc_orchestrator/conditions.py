"""The SQL condition that a user gives as `where`."""

import re

import sqlglot
from sqlglot import exp

from assoc_orchestrator.engines import Row
from assoc_orchestrator.errors import AssocError

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_COMPARISONS = (*_ORDERINGS, exp.EQ, exp.NEQ, exp.In)
_ARITHMETIC = (exp.Add, exp.Sub, exp.Mul, exp.Div)


def checked_condition(condition: str, dialect: str, columns: list[Row]) -> str:
    """One condition and nothing more. A file's cells are text, so they are cast where they meet
    a number or a date: as text, 9 is above 10."""
    try:
        (tree,) = sqlglot.parse(condition, dialect)
    except sqlglot.errors.SqlglotError, ValueError:
        tree = None
    if not isinstance(tree, exp.Condition):
        raise AssocError(
            f"`where` must be one SQL condition, such as price > 0, but is {condition}."
        )

    texts = {column["name"].lower() for column in columns if column["kind"] == "text"}
    casts = [
        (column, cast)
        for column in tree.find_all(exp.Column)
        if column.name.lower() in texts and (cast := _cast(column))
    ]
    for column, cast in casts:
        column.replace(cast)
    return tree.sql(dialect) if casts else condition


def _cast(column: exp.Column) -> exp.Expr | None:
    user = column.parent
    if not isinstance(user, _COMPARISONS + _ARITHMETIC):
        return None
    literals = [
        side.this if isinstance(side, exp.Neg) else side for side in user.iter_expressions()
    ]
    filled = exp.func("nullif", column.copy(), exp.Literal.string(""))
    if isinstance(user, _ARITHMETIC) or any(side.is_number for side in literals):
        # A comma before exactly three digits may mark thousands, so it is left to fail the cast.
        decimal_comma = (
            f"case when {column.sql()} like '%,___' and {column.sql()} not like '0,%'"
            f" then {filled.sql()} else replace({filled.sql()}, ',', '.') end"
        )
        return exp.cast(decimal_comma, "double")
    is_date = any(side.is_string and re.match(r"\d{4}-\d\d-\d\d", side.name) for side in literals)
    return exp.cast(filled, "timestamp") if is_date and isinstance(user, _ORDERINGS) else None

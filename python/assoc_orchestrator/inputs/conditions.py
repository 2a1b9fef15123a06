"""The SQL condition that a user gives as `where`. The macros look at the cells."""

import re
from collections.abc import Sequence
from typing import Any

import sqlglot
from sqlglot import exp

from assoc_orchestrator.runtime.engine import Row
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

_ORDERINGS = (exp.GT, exp.GTE, exp.LT, exp.LTE, exp.Between)
_EQUALITIES = (exp.EQ, exp.NEQ, exp.In, exp.NullSafeEQ, exp.NullSafeNEQ)
_ARITHMETIC = (
    *(exp.Add, exp.Sub, exp.Mul, exp.Div, exp.IntDiv, exp.Mod, exp.Pow, exp.Neg),
    *(exp.Abs, exp.Round, exp.Floor, exp.Ceil, exp.Sign, exp.Sqrt, exp.Ln, exp.Log),
)
# These give one of their operands, whatever its type.
_CHOICES = (exp.Paren, exp.Coalesce, exp.Greatest, exp.Least)
# These may give another answer each time. sqlglot calls a function that it does not know anonymous.
_UNSTEADY = (exp.Rand, exp.Uuid, exp.CurrentDate, exp.CurrentTimestamp, exp.Anonymous, exp.Query)
# DuckDB knows these names without a column of the source, and sqlglot takes them for columns.
_BUILT_IN_NAMES = {
    *("rowid", "filename", "file_index", "file_row_number", "source_rows"),
    *("user", "current_role", "current_schema"),
}


class Condition:
    """A parsed `where`, which must be exactly one condition."""

    def __init__(self, text: str, dialect: str) -> None:
        try:
            (tree,) = sqlglot.parse(text, dialect)
        except sqlglot.errors.SqlglotError, ValueError:
            tree = None
        if not isinstance(tree, exp.Condition):
            raise AssocError(
                f"`where` must be one SQL condition, such as price > 0, but is {text}."
            )
        self._text, self._tree, self._dialect = text, tree, dialect
        self._columns: Sequence[Row] = ()
        #: The names that may be columns of the source.
        self.names = _names(tree)
        #: Whether a row that meets the condition meets it at every scan.
        self.is_steady = not tree.find(*_UNSTEADY)

    def fitted(self, columns: Sequence[Row]) -> dict[str, Any]:
        """The condition on these columns, in the form that the macros take."""
        self._columns = columns
        if self._dialect == "duckdb":
            self._check_names()
        tree = self._tree.copy().unnest()
        plain: list[exp.Expr] = []
        numeric: list[exp.Expr] = []
        holes: list[Row] = []
        for term in list(tree.flatten()) if isinstance(tree, exp.And) else [tree]:
            found = self._rewrite(term, len(holes))
            (numeric if found else plain).append(term)
            holes += found
        is_as_written = tree == self._tree.unnest()
        return {
            "plain": self._text if is_as_written else self._joined(plain),
            "numeric": self._joined(numeric),
            "columns": self.names if holes else [],
            "holes": holes,
        }

    def _check_names(self) -> None:
        for node in self._tree.find_all(exp.Column):
            has_own_scope = node.table or node.find_ancestor(exp.Query, exp.Comprehension)
            if not (has_own_scope or node.name.lower() in _BUILT_IN_NAMES or self._column(node)):
                raise AssocError(
                    f'The source has no column named "{node.name}" for `where`; the columns are'
                    f" {', '.join(column['name'] for column in self._columns)}."
                )

    def _joined(self, terms: list[exp.Expr]) -> str | None:
        return " and ".join(f"({term.sql(self._dialect)})" for term in terms) or None

    def _rewrite(self, term: exp.Expr, first_hole: int) -> list[Row]:
        """Change the term's columns in place, and give the holes that this leaves."""
        holes: list[Row] = []
        uses = [
            (node, column, *self._use(node))
            for node in term.find_all(exp.Column)
            if (column := self._column(node))
        ]
        for node, column, use, rivals in uses:
            if column["kind"] == "float" and use:
                # Engines put NaN above every number, but here it is a missing value.
                node.replace(exp.var(load_macros(self._dialect).or_null(column, column["sql"])))
            elif column["kind"] == "text" and use == "date":
                filled = exp.func("nullif", node.copy(), exp.Literal.string(""))
                node.replace(exp.cast(filled, "timestamp"))
            elif column["kind"] == "text" and (use == "number" or rivals):
                hole = f"assoc_hole_{first_hole + len(holes)}_"
                holes.append({"hole": hole, "column": column["name"], "rivals": rivals, "use": use})
                node.replace(exp.var(hole))
        return holes

    def _use(self, node: exp.Expr) -> tuple[str | None, list[str]]:
        """What a column is used as, and the text columns that it is compared with."""
        while isinstance(node.parent, _CHOICES):
            node = node.parent
        user = node.parent
        if isinstance(user, _ARITHMETIC):
            return "number" if self._is_number(user) else None, []
        if not isinstance(user, _ORDERINGS + _EQUALITIES):
            return None, []
        sides = [operand for side in user.iter_expressions() for operand in _operands(side)]
        if any(map(self._is_number, sides)):
            return "number", []
        use = "order" if isinstance(user, _ORDERINGS) else "equality"
        if use == "order" and any(map(_is_date, sides)):
            return "date", []
        texts = [column["name"] for side in sides if (column := self._column(side, "text"))]
        return use, texts if len(texts) == len(sides) else []

    def _is_number(self, node: exp.Expr) -> bool:
        if isinstance(node, exp.Add | exp.Sub):
            # Dates are added to as well.
            sides = [operand for side in node.iter_expressions() for operand in _operands(side)]
            return all(self._is_number(side) or self._column(side, "text") for side in sides)
        if isinstance(node, exp.Cast):
            return node.to.is_type(*exp.DataType.NUMERIC_TYPES)
        return bool(
            node.is_number
            or isinstance(node, (*_ARITHMETIC, exp.Length))
            or self._column(node, "number", "float")
        )

    def _column(self, node: exp.Expr, *kinds: str) -> Row | None:
        """The column of the source that a node names, if it has one of these kinds."""
        if not isinstance(node, exp.Column) or node.find_ancestor(exp.Query):
            return None
        if node.table.lower() not in ("", "source_rows"):
            return None
        found = load_macros(self._dialect).columns_named(self._columns, node.name)
        return found[0] if found and (not kinds or found[0]["kind"] in kinds) else None


def _names(tree: exp.Expr) -> list[str]:
    """In a.b, either part may be the column: a may be a struct, or stand for the source."""
    return list({part.name: None for node in tree.find_all(exp.Column) for part in node.parts})


def _operands(node: exp.Expr) -> list[exp.Expr]:
    """The expressions whose value a node may have."""
    if isinstance(node, _CHOICES):
        return [operand for child in node.iter_expressions() for operand in _operands(child)]
    return [node]


def _is_date(node: exp.Expr) -> bool:
    return node.is_string and bool(re.match(r"\d{4}-\d\d-\d\d", node.name))

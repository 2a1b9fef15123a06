"""Names of tables and schemas that the user typed, as SQL."""

from assoc_orchestrator.runtime.errors import AssocError


def sql_name(name: str, dialect: str) -> str:
    """Check that the text is only a dotted name. Quotes and letter case are as in SQL."""
    import sqlglot

    try:
        table = sqlglot.parse_one(name, dialect, into=sqlglot.exp.Table)
        parts = table.parts if isinstance(table, sqlglot.exp.Table) and not table.alias else []
    except sqlglot.errors.SqlglotError:
        parts = []
    if not parts or not all(isinstance(part, sqlglot.exp.Identifier) for part in parts):
        raise AssocError(
            f"{name} is not a name such as sales.order_lines;"
            " quote any part that has spaces or punctuation."
        )
    return ".".join(part.sql(dialect, comments=False) for part in parts)

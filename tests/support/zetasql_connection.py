"""A stand-in for BigQuery: a DB-API connection to ZetaSQL, Google's reference evaluator.

ZetaSQL checks names and types as BigQuery does, but has only queries. So the tables of the one
dataset, `s`, are kept here, and the few other statements are matched as text.
"""

import contextlib
import datetime
import decimal
import re

from zetasql.core.local_service import ZetaSqlLocalService
from zetasql.types import LanguageOptions
from zetasql.wasi._pb2.zetasql.local_service import local_service_pb2
from zetasql.wasi._pb2.zetasql.public import options_pb2, type_pb2

_STRING = r"'(?:[^'\\]|\\.)*'"
_CREATE = rf"create table s\.(\w+)(?: options \(description = ({_STRING})\))? as (.*)"
_SCALES = {"numeric_value": 9, "bignumeric_value": 38}


def _type_name(kind):
    if kind.HasField("array_type"):
        return f"ARRAY<{_type_name(kind.array_type.element_type)}>"
    name = type_pb2.TypeKind.Name(kind.type_kind).removeprefix("TYPE_")
    return "FLOAT64" if name == "DOUBLE" else name


def _plain(cell):
    field = cell.WhichOneof("value")
    value = field and getattr(cell, field)
    match field:
        case "array_value":
            return list(map(_plain, value.element))
        case "date_value":
            return datetime.date(1970, 1, 1) + datetime.timedelta(value)
        case "timestamp_value":
            return value.ToDatetime(datetime.UTC)
        case "numeric_value" | "bignumeric_value":
            digits = int.from_bytes(value, "little", signed=True)
            return decimal.Decimal(f"{digits}e-{_SCALES[field]}").normalize()
    return value


def literal(value):
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    if isinstance(value, float):
        return f"cast('{value}' as float64)"
    return "null" if value is None else repr(value)


class Connection:
    """Also its own cursor. `statements` holds what it was sent."""

    def __init__(self):
        self.service = ZetaSqlLocalService.get_instance().wasm_client
        self.language = LanguageOptions.maximum_features().to_proto()
        self.language.product_mode = options_pb2.PRODUCT_EXTERNAL
        self.tables, self.comments, self.statements = {}, {}, []
        self.zone = "UTC"

    @contextlib.contextmanager
    def in_zone(self, zone):
        before, self.zone = self.zone, zone
        try:
            yield
        finally:
            self.zone = before

    def cursor(self):
        return self

    def close(self):
        pass

    def execute(self, sql):
        self.statements.append(sql := sql.strip())
        self.description, self._rows = None, []
        if found := re.fullmatch(_CREATE, sql, re.DOTALL):
            self._create(*found.groups())
        elif sql.startswith("drop "):
            for statement in sql.split("; "):
                self.tables.pop(re.fullmatch(r"drop table if exists s\.(\w+)", statement)[1], None)
        elif found := re.fullmatch(r"alter table s\.(\w+) rename to (\w+)", sql):
            assert found[2] not in self.tables
            for by_name in (self.tables, self.comments):
                by_name[found[2]] = by_name.pop(found[1])
        else:
            answer = self._evaluate(sql, self.tables | self._catalog_views(sql))
            self.description = [(column.name, None) for column in answer.prepared.columns]
            self._rows = [tuple(map(_plain, row.cell)) for row in answer.content.table_data.row]
        return self

    def fetchall(self):
        return self._rows

    def _create(self, name, comment, select):
        assert name not in self.tables
        table = self._evaluate(select, self.tables)
        names = [column.name.lower() for column in table.prepared.columns]
        assert len(set(names)) == len(names), f"A table cannot have the columns {names}."
        # BigQuery stores a null array as an empty one, and refuses an array with a null in it.
        for place, column in enumerate(table.prepared.columns):
            for row in table.content.table_data.row if column.type.HasField("array_type") else ():
                row.cell[place].array_value.SetInParent()
                assert None not in _plain(row.cell[place]), f"{column.name} has a null element."
        self.tables[name], self.comments[name] = table, comment and comment[1:-1]

    def _catalog_views(self, sql):
        views = {
            "TABLES": ("table_name string", [(name,) for name in self.tables]),
            "TABLE_OPTIONS": (
                "table_name string, option_name string, option_value string",
                [
                    (n, "description", f'"{self.comments[n]}"')
                    for n in self.tables
                    if self.comments[n]
                ],
            ),
            "COLUMNS": (
                "table_name string, column_name string, data_type string, ordinal_position int64",
                [
                    (name, column.name, _type_name(column.type), place)
                    for name, table in self.tables.items()
                    if f"'{name}'" in sql
                    for place, column in enumerate(table.prepared.columns)
                ],
            ),
        }
        return {
            f"INFORMATION_SCHEMA.{name}": self._evaluate(rows_select(*view), {})
            for name, view in views.items()
            if f"INFORMATION_SCHEMA.{name}" in sql
        }

    def _evaluate(self, sql, tables):
        request = local_service_pb2.EvaluateQueryRequest()
        request.options.default_timezone = self.zone
        request.options.language_options.CopyFrom(self.language)
        request.simple_catalog.builtin_function_options.language_options.CopyFrom(self.language)
        names = r"\bs\.((?:INFORMATION_SCHEMA\.)?\w+)"
        for name in set(re.findall(names, sql)) & tables.keys():
            table = request.simple_catalog.table.add(name=name)
            for column in tables[name].prepared.columns:
                table.column.add(name=column.name, type=column.type)
            request.table_content[name].table_data.CopyFrom(tables[name].content.table_data)

        # BigQuery refuses a precision in a cast, and has these names for int64. This build of
        # ZetaSQL has no collations, so taking one away changes nothing.
        assert not re.search(r" as (decimal|numeric)\(", sql), "A cast takes no precision."
        sql = re.sub(r"\bas\s+(bigint|integer|smallint)\b", "as int64", sql)
        request.sql = re.sub(names, r"`\1`", sql).replace("collate(", "concat(")
        return self.service.call_grpc_func(
            "ZetaSqlLocalService_EvaluateQuery", request, local_service_pb2.EvaluateQueryResponse
        )


def rows_select(columns, rows):
    """A query for these rows, whose columns are given as in a table's definition."""
    values = ", ".join(f"struct({', '.join(map(literal, row))})" for row in rows)
    return f"select * from unnest(array<struct<{columns}>>[{values}])"

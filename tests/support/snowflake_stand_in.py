"""A stand-in for Snowflake: fakesnow, which takes the place of its driver and runs on DuckDB.

It keeps Snowflake's rules for names and types, so dbt's own adapter runs on it. The few functions
that it lacks get the meaning that Snowflake's reference gives them.
"""

import contextlib
import re
from unittest import mock

import fakesnow
from fakesnow import backend, dbapi, types

from support.cloud import drops_in

# Each piece of Snowflake's SQL, and the DuckDB macro that is called in its place.
GAPS = {
    "to_number(lpad(": "from_hexadecimal(lpad(",
    "bitshiftleft(": "shifted_left(",
    "bitshiftright(": "shifted_right(",
    "bitand(": "both_bits(",
    "bitxor(": "either_bits(",
    "bitor_agg(": "any_bits(",
    "array_sort(": "sorted_list(",
    "get(": "list_entry(",
    "lateral flatten(input => ": "list_entries(",
    "array_generate_range(": "list_range(",
    "seq8(": "same_place(",
}
MACROS = """
from_hexadecimal(digits, format) as cast('0x' || digits as bigint)
shifted_left(word, places) as cast(word as hugeint) << cast(places as hugeint)
shifted_right(word, places) as cast(word as hugeint) >> cast(places as hugeint)
both_bits(one, other) as cast(one as hugeint) & cast(other as hugeint)
either_bits(one, other) as xor(cast(one as hugeint), cast(other as hugeint))
any_bits(word) as bit_or(cast(word as hugeint))
sorted_list(elements) as list_sort(elements)
list_entry(elements, place) as elements[cast(place as bigint) + 1]
list_entries(elements) as table select unnest(elements) as VALUE
list_range(one, other, step) as range(cast(one as bigint), other, step)
same_place() as 0
"""
HOME = "_fs_global.main."


@contextlib.contextmanager
def in_place():
    """Connection settings, which reach the stand-in until this ends, and what it is sent."""
    execute, sent = dbapi.FakeSnowflakeCursor.execute, []

    def execute_without_gaps(cursor, sql, *arguments, **options):
        sent.append(sql)
        # It has no session parameters.
        if "show parameters like" in sql or "alter session" in sql:
            return execute(cursor, "select '' as \"value\"")
        if statements := drops_in(re.sub(r"/\*.*\*/", "", sql).strip(), "snowflake"):
            return [execute(cursor, statement) for statement in statements][-1]
        for piece, macro in GAPS.items():
            sql = sql.replace(piece, HOME + macro)
        # Its own arrays are JSON, which it cannot sort.
        return execute(
            cursor, sql.replace("array_construct(", "list_value("), *arguments, **options
        )

    macros = "".join(f"; create macro {HOME}{line}" for line in MACROS.strip().splitlines())
    lists = [f"{kind}[]" for kind in ("VARCHAR", "BIGINT", "INTEGER", "DECIMAL(38,0)")]
    with (
        mock.patch.dict(types._DUCKDB_TO_KIND, dict.fromkeys(lists, types.TypeKind.ARRAY)),
        mock.patch.object(backend, "_MACROS_SQL", backend._MACROS_SQL + macros),
        mock.patch.object(dbapi.FakeSnowflakeCursor, "execute", execute_without_gaps),
        fakesnow.patch(),
    ):
        yield {"account": "none", "user": "owner", "password": "s3cret", "database": "SHOP"}, sent

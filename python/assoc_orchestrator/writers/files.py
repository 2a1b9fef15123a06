"""One table as one file."""

from pathlib import Path
from typing import Any

from assoc_orchestrator.driver import Driver

FORMATS = ("parquet", "csv", "tsv")


def write_file(driver: Driver, name: str, relation: str, path: Path, file_format: str) -> None:
    assoc = driver.assoc
    if file_format == "parquet":
        select = f"select * from {relation}"
        # Threads encode whole row groups, so small ones keep them all busy.
        options = "format parquet, row_group_size 16384, write_bloom_filter false"
    else:
        columns = driver.read(f"describe select * from {relation}")
        cells = ", ".join(_text_cell(assoc, column) for column in columns)
        select = f"select {cells} from {relation} as result order by {assoc.row_order(name)}"
        options = "format csv, header, delimiter " + ("','" if file_format == "csv" else "'\t'")
    driver.execute(f"copy ({select}) to {assoc.quote_text(str(path))} ({options})")


def _text_cell(assoc: Any, column: dict[str, str]) -> str:
    """Arrays become JSON, and text that a spreadsheet would run gets a leading apostrophe."""
    name = assoc.quote_name(column["column_name"])
    kind = assoc.type_kind(column["column_type"])
    if kind == "array":
        return f"to_json({name}) as {name}"
    if kind == "text":
        return rf"regexp_replace({name}, '^([-=+@\t\r])', '''\1') as {name}"
    return str(name)

"""DataFrames and files as Spark reads them, at any path that it can reach."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from pyspark.sql import functions

from assoc_orchestrator.inputs.readers.header import DELIMITERS
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.lines import QUOTED, cell_pattern
from assoc_orchestrator.inputs.readers.shapes import plan_reading
from assoc_orchestrator.inputs.readers.stray_rows import refuse_other_formats, refuse_second_header
from assoc_orchestrator.inputs.readers.text import wrong_encoding
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.templates import load_macros

_FILE = re.compile(r"/|\.(parquet|csv|tsv|txt|jsonl?|ndjson|gz)$", re.IGNORECASE)
_SPARE = "assoc_spare_cell"


def frame_of(engine: Any, source: Any, wanted: list[str], options: Mapping[str, Any]) -> Any:
    """The source as a DataFrame, or None if it is the name of a table."""
    if not isinstance(source, str):
        return source if hasattr(source, "sparkSession") else None
    if not _FILE.search(source):
        return None
    with engine.plain_errors():
        files = engine.session.read.text(source).inputFiles()
        if not files:
            raise AssocError(f"{source} has no files.")
        if all(file.lower().endswith(".parquet") for file in files):
            return engine.session.read.option("mergeSchema", True).parquet(source)
        if all(re.search(r"\.(jsonl?|ndjson)(\.gz)?$", file.lower()) for file in files):
            return engine.session.read.json(source, mode="FAILFAST")
        return _delimited(engine.session, source, wanted, options)


def _delimited(session: Any, path: str, wanted: list[str], options: Mapping[str, Any]) -> Any:
    """Cells stay text. A file that Spark would silently misread is refused."""
    lines = session.read.text(path)
    head = "\n".join(row.value for row in lines.head(200))
    if not options.get("encoding") and ("\0" in head or "\ufffd" in head.partition("\n")[0]):
        raise wrong_encoding(path)
    layout = Layout.of(wanted, options)
    if layout.skip or layout.has_long_delimiter:
        raise AssocError("Spark takes neither `skip` nor a long `delimiter`; pass a DataFrame.")
    refuse_other_formats(Path(path), head, layout)
    header = plan_reading(Path(path), head, layout, _delimited_line(lines))
    if header.whole_line == "cell" and header.is_present:
        header = replace(header, whole_line=None)
    if header.is_present == (header.whole_line == "basket"):
        raise AssocError(
            f"{path} has no header with a name for each column, which Spark needs unless each line"
            " is a basket of `shape` rows; add one, or pass a DataFrame."
        )
    refuse_second_header(Path(path), head, header, layout)
    if header.lines_above:
        raise AssocError(
            f"{path} has lines above its header, which Spark cannot skip; remove them."
        )

    opens_quote = rf'(^|\x{ord(header.delimiter):02x}) *+"(?:[^"]|"")*+$'
    odd = lines.select(~functions.is_valid_utf8("value"), lines.value.rlike(opens_quote))
    findings = odd.distinct().collect()
    if header.whole_line:
        if any(map(any, findings)):
            raise AssocError(
                f"{path} is not UTF-8 text, or has a quote that its line does not close, so Spark"
                " cannot read a basket from each line; correct it, or pass a DataFrame."
            )
        return _baskets(lines, header.delimiter)
    if any(row[0] for row in findings) and not options.get("encoding"):
        raise wrong_encoding(path)

    quote = load_macros("spark").quote_name
    frame = session.read.csv(
        path,
        schema=", ".join(f"{quote(name)} string" for name in [*header.names, _SPARE]),
        sep=header.delimiter,
        header=True,
        escape='"',
        encoding=options.get("encoding"),
        ignoreLeadingWhiteSpace=True,
        ignoreTrailingWhiteSpace=True,
        # Only one task can read a file whose cells hold line ends.
        multiLine=any(row[1] for row in findings),
    )
    _check_headers(session, path, lines.inputFiles(), head.split("\n")[0])
    refusal = (
        "raise_error('A row has more cells than the header; quote cells that hold a delimiter')"
    )
    cells = (f"trim({quote(name)}) as {quote(name)}" for name in header.names[header.has_index :])
    return frame.where(f"{_SPARE} is null or {refusal} is null").selectExpr(*cells)


def _delimited_line(lines: Any) -> Iterator[bytes]:
    """A line that has a delimiter, if any does. The search starts only when it is asked for."""
    for row in lines.where(lines.value.rlike(f"[{DELIMITERS}]")).head(1):
        yield row.value.encode()


def _baskets(lines: Any, delimiter: str) -> Any:
    """A column `items` with each line's cells. It is null where there are only delimiters."""
    quote = load_macros("spark").quote_text
    pattern = quote(cell_pattern(delimiter))
    cells = f"regexp_extract_all(value || {quote(delimiter)}, {pattern}, 1)"
    inner = """replace(substring(trim(cell), 2, length(trim(cell)) - 2), '""', '"')"""
    item = f"trim(if(cell rlike {quote(f'^ *{QUOTED} *$')}, {inner}, cell))"
    filled = quote(rf'[^ "\x{ord(delimiter):02x}]')
    return lines.where("trim(value) <> ''").selectExpr(
        f"case when value rlike {filled} then transform({cells}, cell -> {item}) end as items"
    )


def _check_headers(session: Any, path: str, files: list[str], header: str) -> None:
    """Spark matches the columns of several files by position, whatever their headers say."""
    if len(files) > 1:
        lines = session.read.text(path).selectExpr("value", "_metadata.file_path as file")
        if lines.where(lines.value == header).select("file").distinct().count() < len(files):
            raise AssocError(f"The files of {path} have different headers; make them the same.")


@contextmanager
def registered(frame: Any) -> Iterator[str]:
    view = f"assoc_frame_{os.urandom(4).hex()}"
    frame.createTempView(view)
    try:
        yield view
    finally:
        # dropTempView would also drop the user's cache of the frame, so point the view away first.
        frame.sparkSession.range(0).createOrReplaceTempView(view)
        frame.sparkSession.catalog.dropTempView(view)

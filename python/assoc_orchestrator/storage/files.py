"""Write one table as one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path

from assoc_orchestrator.runtime.driver import Driver
from assoc_orchestrator.runtime.errors import AssocError

COMPRESSIONS = ("gzip", "deflate", "snappy", "none")
#: A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = "=+-@\t\r"

#: Each format's own name for the compressions that it takes. The first is its default.
CODECS = {
    # Parquet has no codec named deflate; its gzip codec is that algorithm.
    "parquet": {"snappy": "snappy", "gzip": "gzip", "deflate": "gzip", "none": "uncompressed"},
    "csv": {"none": "none", "gzip": "gzip"},
    "tsv": {"none": "none", "gzip": "gzip"},
    "avro": {"snappy": "snappy", "deflate": "deflate", "none": "null"},
}
FORMATS = tuple(CODECS)


def checked_compression(file_format: str, compression: str | None) -> str:
    """The compression to use, once it is sure that such files can be written."""
    if file_format not in FORMATS:
        raise AssocError(f"`format` must be one of {', '.join(FORMATS)}, but is {file_format}.")
    choices = list(CODECS[file_format])
    compression = (compression or choices[0]).lower()
    if compression not in choices:
        raise AssocError(
            f"`compression` for {file_format} files must be one of {', '.join(choices)}, but is"
            f" {compression}."
        )
    if file_format == "avro":
        require_avro()
    return compression


def require_avro() -> None:
    if not (find_spec("fastavro") and find_spec("cramjam")):
        raise AssocError("Avro files need an optional package; install assoc-rules with [avro].")


def write_file(
    driver: Driver, name: str, relation: str, path: Path, file_format: str, compression: str
) -> None:
    assoc, codec = driver.assoc, CODECS[file_format][compression]
    if file_format == "avro":
        from assoc_orchestrator.storage.avro import write_avro

        write_avro(driver, name, relation, path, codec)
        return
    if file_format == "parquet":
        select = f"select * from {relation}"
        # Threads encode whole row groups, so small ones keep them all busy.
        options = "format parquet, row_group_size 16384, write_bloom_filter false"
    else:
        cells = text_cells(driver, relation)
        order = assoc.row_order([column["name"] for column in driver.columns(relation)])
        select = f"select {cells} from {relation} as result {f'order by {order}' if order else ''}"
        options = "format csv, header, delimiter " + ("','" if file_format == "csv" else "'\t'")
    target = assoc.quote_text(str(path))
    driver.execute(f"copy ({select}) to {target} ({options}, compression '{codec}')")


@contextmanager
def order_kept(driver: Driver) -> Iterator[None]:
    """While it is tuned for a run, DuckDB writes a table's rows in any order."""
    (setting,) = driver.read("select current_setting('preserve_insertion_order') as is_kept")
    if setting["is_kept"]:
        yield
        return
    driver.execute("set session preserve_insertion_order = true")
    yield
    driver.execute("set session preserve_insertion_order = false")


def text_cells(driver: Driver, relation: str) -> str:
    """Arrays become JSON, and text that a spreadsheet would run gets a leading apostrophe.

    So does text that already looks protected, so that a reader can always take one off.
    """
    assoc, cells = driver.assoc, []
    starts = assoc.quote_text(FORMULA_STARTS)
    mark = assoc.quote_text("'")
    for column in driver.columns(relation):
        heading = column["name"]
        name = cell = assoc.quote_name(heading)
        if column["kind"] == "array":
            cell = f"to_json({name})"
        elif column["kind"] == "text":
            first = f"nullif(left(replace({name}, {mark}, ''), 1), '')"
            # DuckDB would turn an IN list into a join, which shuffles rows that were sorted.
            cell = f"if(instr({starts}, {first}) > 0, {mark} || {name}, {name})"
        if heading.lstrip("'").startswith(tuple(FORMULA_STARTS)):
            heading = f"'{heading}"
        cells.append(f"{cell} as {assoc.quote_name(heading)}")
    return ", ".join(cells)

"""One table as one file."""

from pathlib import Path

from assoc_orchestrator.driver import Driver

FORMATS = ("parquet", "csv", "tsv")


def write_file(driver: Driver, name: str, relation: str, path: Path, file_format: str) -> None:
    assoc = driver.assoc
    if file_format == "parquet":
        select = f"select * from {relation}"
        # Threads encode whole row groups, so small ones keep them all busy.
        options = "format parquet, row_group_size 16384, write_bloom_filter false"
    else:
        cells = text_cells(driver, relation)
        select = f"select {cells} from {relation} as result order by {assoc.row_order(name)}"
        options = "format csv, header, delimiter " + ("','" if file_format == "csv" else "'\t'")
    driver.execute(f"copy ({select}) to {assoc.quote_text(str(path))} ({options})")


def text_cells(driver: Driver, relation: str) -> str:
    """Arrays become JSON, and text that a spreadsheet would run gets a leading apostrophe."""
    assoc, cells = driver.assoc, []
    starts = ", ".join(map(assoc.quote_text, "=+-@\t\r"))
    for column in driver.columns(relation):
        name = cell = assoc.quote_name(column["name"])
        if column["kind"] == "array":
            cell = f"to_json({name})"
        elif column["kind"] == "text":
            marked = f"{assoc.quote_text(chr(39))} || {name}"
            cell = f"case when left({name}, 1) in ({starts}) then {marked} else {name} end"
        cells.append(f"{cell} as {name}")
    return ", ".join(cells)

"""Save a sheet of an Excel workbook as CSV."""

import csv
from pathlib import Path

from assoc_orchestrator.runtime.errors import AssocError

try:
    from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum
except ImportError:
    raise AssocError(
        "Excel files need an optional package; install assoc-rules with [excel]."
    ) from None


def write_sheet(file: Path, sheet: str | None, copy: Path) -> Path:
    try:
        # Given a path, the library would go by its suffix, which standard input lacks.
        with file.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
            chosen = _chosen_sheet(file, workbook, sheet)
    except CalamineError as error:
        raise AssocError(
            f"{file} is not an Excel workbook, or is damaged or has a password; unzip it if it is"
            " an archive, or save it again as xlsx or CSV."
        ) from error
    with copy.open("w", encoding="utf-8", newline="") as out:
        writer = csv.writer(out, lineterminator="\n")
        for row in chosen.iter_rows():
            cells = [_text(value) for value in row]
            writer.writerow(cells if any(cells) else [])
    return copy


def _chosen_sheet(file: Path, workbook: CalamineWorkbook, sheet: str | None) -> CalamineSheet:
    if sheet is None:
        shown = SheetVisibleEnum.Visible
        names = [found.name for found in workbook.sheets_metadata if found.visible == shown]
    else:
        names = [name for name in workbook.sheet_names if name.lower() == str(sheet).lower()]
    for name in names:
        if (found := workbook.get_sheet_by_name(name, load_merged_cells=False)).height:
            return found
    problem = "has no data" if sheet is None else f'has no sheet "{sheet}" with data'
    raise AssocError(f"{file} {problem}; `sheet` can be {', '.join(workbook.sheet_names)}.")


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    # Excel stores every number as a double.
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value)

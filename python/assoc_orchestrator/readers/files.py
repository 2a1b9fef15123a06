"""Find the files that a pattern means, and name them to DuckDB."""

import glob
import os
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.templates import load_macros

_PARQUET_SUFFIXES = (".parquet", ".parq", ".pq")
_TABLE_SUFFIXES = (*_PARQUET_SUFFIXES, ".csv", ".tsv", ".csv.gz", ".tsv.gz")


def find_files(pattern: str) -> list[Path]:
    """The files in name order. A path that exists is taken as it stands, not as a glob."""
    path = Path(os.path.expanduser(pattern))  # noqa: PTH111 - Path's own raises on "~$draft.csv"
    if pattern and path.exists():
        matches = [path]
    elif glob.escape(pattern) == pattern:
        raise AssocError(f'There is no file or folder "{pattern}"; check the path.')
    else:
        found = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207
        matches = [match for match in found if not _is_bookkeeping(match)]
    # A glob that matches files means those; one that matches only folders means their contents.
    files = [match for match in matches if not match.is_dir()]
    files = files or [file for folder in matches for file in _files_in(folder)]
    if not files:
        raise AssocError(f'No file matches "{pattern}"; check the path and the pattern.')
    return files


def _is_bookkeeping(path: Path) -> bool:
    """Spark and Hive leave markers such as _SUCCESS beside the data."""
    return path.name.startswith("_") and not path.suffix


def _files_in(folder: Path) -> list[Path]:
    if (folder / "_delta_log").is_dir():
        raise AssocError(
            f"{folder} is a Delta table, whose files may hold deleted rows; "
            "export it as plain Parquet."
        )
    visible = [
        file
        for file in sorted(folder.rglob("*"))
        if file.is_file()
        and not any(
            part.startswith((".", "_")) and "=" not in part
            for part in file.relative_to(folder).parts
        )
    ]
    # A .txt file beside tables is most likely a note about them.
    for suffixes in (_TABLE_SUFFIXES, (".txt", ".txt.gz")):
        if files := [file for file in visible if file.name.lower().endswith(suffixes)]:
            return files
    raise AssocError(f"The folder {folder} has no Parquet, CSV, TSV or TXT files; name a file.")


def format_of(file: Path) -> str:
    """The file's format, "parquet" or "delimited". Its first bytes count for more than its name."""
    if not file.is_file():
        raise AssocError(f"{file} is not a regular file; save the data to a file and name that.")
    with file.open("rb") as stream:
        start = stream.read(5)
    if not start:
        raise AssocError(f"{file} is empty; export it again, with a header row.")
    # A header may begin with the letters PAR1 too, but goes on in text.
    if start.startswith(b"PAR1") and not start[4:].decode("latin-1").isprintable():
        return "parquet"
    if file.name.lower().endswith(_PARQUET_SUFFIXES):
        raise AssocError(f"{file} is not a Parquet file; export it again, or correct its suffix.")
    return "delimited"


def sql_paths(files: Sequence[Path]) -> str:
    """A SQL list of paths, in which DuckDB finds no glob, home folder or URL to expand."""
    quote = load_macros("duckdb").quote_text
    return f"[{', '.join(quote(glob.escape(str(file.absolute()))) for file in files)}]"


def name_key(name: str) -> str:
    """A column's name as the macros compare it."""
    return name.strip().lower()


def check_wanted(columns: Mapping[Path, Collection[str]], wanted: Sequence[str]) -> None:
    """Refuse a column that only some files have. The macros report one that none has."""
    for name in wanted:
        lacking = [
            file for file, names in columns.items() if name_key(name) not in map(name_key, names)
        ]
        if 0 < len(lacking) < len(columns):
            raise AssocError(
                f'{lacking[0]} has no column named "{name}", only '
                f"{', '.join(columns[lacking[0]])}; rename its column or leave the file out."
            )

"""Find the files that a pattern matches."""

import glob
import os
import re
import shutil
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import nullcontext
from pathlib import Path
from tempfile import mkdtemp

from assoc_orchestrator.engines.embedded import is_database_name
from assoc_orchestrator.engines.read_errors import COPY_PREFIX
from assoc_orchestrator.inputs.readers import own_files
from assoc_orchestrator.inputs.readers.text import chunks
from assoc_orchestrator.runtime.errors import AssocError

STANDARD_INPUT = "standard input"

# In a folder, everything but documents and pictures is data.
_DOCUMENT = re.compile(
    r"^((readme|licen[cs]e)(\.txt)?|thumbs\.db|desktop\.ini)$"
    r"|\.(md|rst|pdf|docx?|pptx?|png|jpe?g|crc|log)$"
)
# A workbook is a zip archive, or an OLE container if it is old or encrypted.
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def copy_path(name: str, scratch: Callable[[], Path]) -> Path:
    """A place for a copy of a file, which messages call by this name."""
    return Path(mkdtemp(prefix=COPY_PREFIX, dir=scratch())) / name


def spooled(pattern: str, scratch: Callable[[], Path]) -> Path | None:
    """Copy standard input or a pipe to a file, which can be read again. A path gives None."""
    pipe, is_input = Path(pattern), pattern == "-"
    if not (is_input or pipe.is_fifo()):
        return None
    if is_input and (sys.stdin is None or sys.stdin.isatty()):
        raise AssocError("Nothing is piped to standard input; pipe data in, or name a file.")
    copy = copy_path(STANDARD_INPUT if is_input else pipe.name, scratch)
    opened = nullcontext(sys.stdin.buffer) if is_input else pipe.open("rb")
    with opened as piped, copy.open("wb") as out:
        shutil.copyfileobj(piped, out)
    return copy


def find_files(pattern: str) -> list[Path]:
    """The files in name order. A path that exists is taken as it stands, not as a glob.

    Stored results are data only where the path is that of one of their tables.
    """
    path = Path(os.path.expanduser(pattern))  # noqa: PTH111 - Path's own raises on "~$draft.csv"
    if pattern and path.exists():
        matches = [path]
    elif glob.escape(pattern) == pattern:
        raise AssocError(f'There is no file or folder "{pattern}"; check the path.')
    else:
        found = map(Path, sorted(glob.glob(str(path), recursive=True)))  # noqa: PTH207
        matches = own_files.without_own_files(
            [match for match in found if not _is_bookkeeping(match)]
        )
    # A glob that matches files means those; one that matches only folders means their contents.
    files = [match for match in matches if not match.is_dir()]
    if files := files or [file for folder in matches for file in _files_in(folder)]:
        return files
    raise AssocError(f'No file matches "{pattern}", but for any results of assoc; check the path.')


def _is_bookkeeping(path: Path) -> bool:
    """Spark and Hive leave markers such as _SUCCESS, and we a database, its log or a report."""
    is_marker = path.name.startswith("_") and not path.suffix
    return is_marker or is_database_name(path) or path.name.lower().endswith((".wal", ".html"))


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
        and not (_DOCUMENT.search(file.name.lower()) or _is_bookkeeping(file))
        and not any(
            part.startswith((".", "_", "~$")) and "=" not in part
            for part in file.relative_to(folder).parts
        )
    ]
    files = own_files.without_own_files(visible, below=folder)
    if not (files or own_files.stored_results(folder)):
        raise AssocError(f"The folder {folder} has no data files; name a file.")
    return files


def format_of(file: Path) -> str:
    """One of parquet, excel, json and delimited. The first bytes count for more than the name."""
    if not file.is_file():
        raise AssocError(f"{file} is not a regular file; save the data to a file and name that.")
    with file.open("rb") as stream:
        start = stream.read(5)
    if not start:
        raise AssocError(f"{file} is empty; export it again, with a header row.")
    # A header may begin with the letters PAR1 too, but goes on in text.
    if start.startswith(b"PAR1") and not start[4:].decode("latin-1").isprintable():
        return "parquet"
    suffix = Path(file.name.lower().removesuffix(".gz")).suffix
    if suffix in (".parquet", ".parq", ".pq"):
        raise AssocError(f"{file} is not a Parquet file; export it again, or correct its suffix.")
    if start.startswith(_WORKBOOK_STARTS):
        return "excel"
    may_be_json = suffix not in (".csv", ".tsv", ".txt")
    has_object = may_be_json and re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', next(chunks(file), b""))
    return "json" if has_object or suffix in (".json", ".jsonl", ".ndjson") else "delimited"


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

"""Turn a path or glob into a relation that DuckDB can scan."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.readers.files import find_files, format_of
from assoc_orchestrator.readers.read_errors import explain_read_error

__all__ = ["FileSource", "explain_read_error", "file_source"]


@dataclass(frozen=True)
class FileSource:
    """Files as SQL for a from clause. They are costly if each scan parses text again."""

    relation: str
    costly: bool


def file_source(
    pattern: str,
    *,
    wanted: Sequence[str],
    scratch: Callable[[], Path],
    delimiter: str | None = None,
    encoding: str | None = None,
) -> FileSource:
    """Read a file, a folder or a glob as one table.

    `wanted` holds the column names that the user gave, which help to find the header.
    `scratch` gives a private folder that outlives the scans, and that the caller removes.
    """
    try:
        files = find_files(pattern)
        formats = {format_of(file): file for file in files}
        if len(formats) > 1:
            raise AssocError(
                f"{pattern} mixes formats ({', '.join(map(str, formats.values()))}); "
                "give a pattern that matches one format, such as *.csv."
            )
        # Each format's module is imported on its own path, to keep the start quick.
        if "parquet" in formats:
            from assoc_orchestrator.readers.parquet import parquet_relation

            return FileSource(parquet_relation(pattern, files, wanted), costly=False)

        from assoc_orchestrator.readers.delimited import delimited_relation

        relation = delimited_relation(files, wanted, scratch, delimiter, encoding)
        return FileSource(relation, costly=True)
    except OSError as error:
        raise AssocError(
            f"Cannot read {error.filename or pattern}: {error.strerror or error}."
        ) from error

"""Tell the files that a run wrote from those that somebody has since saved in their place."""

import gzip
import os
import zlib
from collections.abc import Iterable

from assoc_orchestrator.storage.places import Place

_BLOCK_BYTES = 1 << 20


def checksum(file: Place) -> str | None:
    """A file's CRC-32, which survives a copy as its times do not. Spark's folders have none."""
    if file.is_dir():
        return None
    crc = 0
    with file.open("rb") as stream:
        while block := stream.read(_BLOCK_BYTES):
            crc = zlib.crc32(block, crc)
    return f"{crc:08x}"


def names_columns(file: Place, columns: Iterable[str]) -> bool:
    """For results without checksums: every format spells out its columns at the start or end."""
    if file.is_dir():
        return True
    with file.open("rb") as stream:
        if file.name.endswith(".parquet"):
            stream.seek(max(0, stream.seek(0, os.SEEK_END) - _BLOCK_BYTES))
        reader = gzip.GzipFile(fileobj=stream) if file.name.endswith(".gz") else stream
        try:
            text = reader.read(_BLOCK_BYTES)
        except gzip.BadGzipFile, EOFError, zlib.error:
            return False
    # Other names may be escaped.
    return all(name.encode() in text for name in columns if name.isascii() and name.isidentifier())

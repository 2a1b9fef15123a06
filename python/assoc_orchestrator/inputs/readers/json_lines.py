"""JSON Lines as one relation. As in CSV, values are text, but arrays stay arrays."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from assoc_orchestrator.engines.embedded import hide_progress_bar
from assoc_orchestrator.engines.scans import sql_paths
from assoc_orchestrator.inputs.readers.files import check_wanted, copy_path, name_key
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.text import chunks, is_gzip, open_text, wrong_encoding
from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.interrupts import interruptible
from assoc_orchestrator.runtime.templates import load_macros


def json_lines_relation(files: Sequence[Path], layout: Layout, scratch: Callable[[], Path]) -> str:
    quote = load_macros("duckdb").quote_text
    columns, selects = {}, []
    for file in files:
        readable = _as_utf8(file, layout.encoding, scratch)
        scan = (
            f"{sql_paths([readable])}, format = 'newline_delimited', hive_partitioning = false,"
            f" compression = '{'gzip' if is_gzip(readable) else 'uncompressed'}'"
        )
        columns[file] = _column_types(readable, scan)
        types = ", ".join(f"{quote(name)}: '{kind}'" for name, kind in columns[file].items())
        selects.append(f"select * from read_json({scan}, records = true, columns = {{{types}}})")
    check_wanted(columns, layout.wanted)
    return "(" + "\nunion all by name\n".join(selects) + ")"


def _as_utf8(file: Path, encoding: str | None, scratch: Callable[[], Path]) -> Path:
    if not encoding and not next(chunks(file), b"").startswith("\ufeff".encode()):
        return file
    copy = copy_path(file.name, scratch)
    with open_text(file, encoding or "UTF-8") as source, copy.open("w", encoding="utf-8") as out:
        out.write(source.readline().lstrip("\ufeff"))
        out.writelines(source)
    return copy


def _column_types(file: Path, scan: str) -> dict[str, str]:
    """Every line is looked at, since a sample could miss a key or mistake a type."""
    query = f"""
        select distinct json_type(json), json_keys(json), json_type(json, '$.*')
        from read_json_objects({scan}) order by len(json_keys(json)) desc, 2
    """
    forms: list[tuple[str, list[str], list[str]]] = []
    try:
        with duckdb.connect() as connection:
            hide_progress_bar(connection)
            interruptible(
                lambda: forms.extend(connection.execute(query).fetchall()), connection.interrupt
            )
    except duckdb.Error as error:
        raise _malformed(file) from error

    kinds: dict[str, set[str]] = defaultdict(set)
    for line_kind, keys, value_kinds in forms:
        if line_kind != "OBJECT":
            raise _malformed(file)
        for key, kind in zip(keys, value_kinds, strict=True):
            kinds[key] |= {kind} - {"NULL"}
    if not kinds:
        raise AssocError(f"{file} is empty; export it again.")
    spellings = {name_key(key): key for key in kinds}
    for key in kinds:
        if (other := spellings[name_key(key)]) != key:
            raise AssocError(f'{file} has both the keys "{key}" and "{other}"; use one spelling.')
    return {key: "varchar[]" if found == {"ARRAY"} else "varchar" for key, found in kinds.items()}


def _malformed(file: Path) -> AssocError:
    """DuckDB's own line numbers skip blank lines."""
    fix = "write one JSON object on each line"
    with open_text(file, "UTF-8") as lines:
        for number, line in enumerate(lines, 1):
            if "\0" in line:
                return wrong_encoding(file)
            if line.strip() and not _is_object(line):
                excerpt = repr(line.strip()[:60])
                return AssocError(f"Line {number} of {file} ({excerpt}) is malformed; {fix}.")
    return AssocError(f"{file} is not JSON Lines, or has a line of over 16 MB; {fix}.")


def _is_object(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except ValueError:
        return False

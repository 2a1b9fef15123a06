"""Read JSON Lines as one relation. As in CSV, values are text, but arrays stay arrays."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import duckdb

from assoc_orchestrator.engines.embedded import read_once
from assoc_orchestrator.engines.scans import json_lines_scan, sql_paths
from assoc_orchestrator.inputs.readers.files import check_wanted, copy_path, name_key
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.inputs.readers.text import chunks, is_gzip, open_text, wrong_encoding
from assoc_orchestrator.runtime.errors import AssocError


def json_lines_relation(files: Sequence[Path], layout: Layout, scratch: Callable[[], Path]) -> str:
    columns, selects = {}, []
    for file in files:
        readable = _as_utf8(file, layout.encoding, scratch)
        columns[file] = _column_types(readable)
        scan = json_lines_scan(readable, columns[file], is_gzip=is_gzip(readable))
        selects.append(f"select * from {scan}")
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


def _column_types(file: Path) -> dict[str, str]:
    """Every line is looked at, since a sample could miss a key or mistake a type."""
    query = f"""
        select distinct json_type(json), json_keys(json), json_type(json, '$.*')
        from read_json_objects(
            {sql_paths([file])}, format = 'newline_delimited', hive_partitioning = false,
            compression = '{"gzip" if is_gzip(file) else "uncompressed"}'
        )
        order by len(json_keys(json)) desc, 2
    """
    try:
        forms = read_once(query)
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
    """Find the faulty line here, since DuckDB's own line numbers skip blank lines."""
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

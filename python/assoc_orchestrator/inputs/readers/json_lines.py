"""Read JSON Lines as queries. As in CSV, values are text, but arrays stay arrays."""

import json
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from assoc_orchestrator.engines.embedded import read_once
from assoc_orchestrator.engines.scans import json_lines_scan, scan
from assoc_orchestrator.inputs.readers import text
from assoc_orchestrator.inputs.readers.files import check_wanted, copy_path, name_key
from assoc_orchestrator.inputs.readers.layout import Layout
from assoc_orchestrator.runtime.errors import AssocError


def json_lines_selects(files: list[Path], layout: Layout, scratch: Callable[[], Path]) -> list[str]:
    columns, selects = {}, []
    for file in files:
        plain = file
        if layout.encoding != "UTF-8" or next(text.chunks(file), b"").startswith("\ufeff".encode()):
            plain = text.write_copy(file, layout.encoding, copy_path(file.name, scratch))
        columns[file] = _column_types(plain)
        rows = json_lines_scan(plain, columns[file], compression=text.compression(plain))
        selects.append(f"select * from {rows}")
    check_wanted(columns, layout.wanted)
    return selects


def _column_types(file: Path) -> dict[str, str]:
    """Every line is looked at, since a sample could miss a key or mistake a type."""
    packing = text.compression(file)
    lines = scan("json_objects", [file], format="newline_delimited", compression=packing)
    try:
        forms = read_once(
            "select distinct json_type(json), json_keys(json), json_type(json, '$.*')"
            f" from {lines} order by len(json_keys(json)) desc, 2"
        )
    except AssocError as error:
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
    # This refuses a file in another encoding.
    text.read_head(file, "UTF-8")
    with text.open_text(file, "UTF-8") as lines:
        for number, line in enumerate(map(str.strip, lines), 1):
            with suppress(ValueError):
                if not line or isinstance(json.loads(line), dict):
                    continue
            return AssocError(f"Line {number} of {file} ({line[:60]!r}) is malformed; {fix}.")
    return AssocError(f"{file} is not JSON Lines, or has a line of over 16 MB; {fix}.")

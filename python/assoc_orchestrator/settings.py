"""The keyword arguments of the API, for type checkers and editors.

Defaults, checks and help for the mining settings are in macros/settings/catalog.sql.
"""

import os
from collections.abc import Sequence
from typing import Literal, TypedDict


class SourceSettings(TypedDict, total=False):
    basket: str | Sequence[str] | None
    item: str | None


class ItemsetSettings(TypedDict, total=False):
    min_support: float | None
    min_count: int | None
    max_size: int | None
    max_candidates: int | None
    max_itemsets: int | None


class RuleSettings(TypedDict, total=False):
    min_confidence: float | None
    min_lift: float | None
    max_antecedent_size: int | None
    max_consequent_size: int | None
    max_splits: int | None


class HostOptions(TypedDict, total=False):
    """What only Python has to know: files, connections and the terminal."""

    delimiter: str | None
    encoding: str | None
    out: str | os.PathLike[str] | None
    format: Literal["parquet", "csv", "tsv"] | None
    overwrite: bool
    show_sql: bool
    progress: bool


class MineArguments(SourceSettings, ItemsetSettings, RuleSettings, HostOptions, total=False):
    pass

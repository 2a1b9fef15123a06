"""The keyword arguments of the API, for type checkers and editors.

Defaults, checks and help for the mining settings are in macros/settings.
"""

import datetime
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

Items = str | int | Sequence[str | int] | None
Bins = int | str | Sequence[float]
Duration = str | float | None
Measure = Literal["confidence", "lift", "leverage", "support", "surprise", "excess_value"]


class SharedSettings(TypedDict, total=False):
    preset: Literal["tibco", "sas"] | None


class RowSettings(TypedDict, total=False):
    columns: str | Sequence[str] | None
    where: str | None
    missing: Items
    bins: Bins | Sequence[str] | Mapping[str, Bins] | None
    decimal_mark: Literal[".", ","] | None


class ShapeSettings(RowSettings, total=False):
    shape: Literal["lines", "list", "rows", "onehot", "table"] | None
    item: str | Sequence[str] | None
    quantity: str | None
    fill_down: bool | str | Sequence[str] | None
    separator: str | None


class SourceSettings(ShapeSettings, total=False):
    basket: str | Sequence[str] | None
    by: str | Sequence[str] | None
    null_rows: Literal["ignore", "count", "sample", "all"] | None
    keep_missing: bool | None


class SupportSettings(TypedDict, total=False):
    min_support: float | None
    min_count: int | None
    max_size: int | None
    exclude_item: Items
    max_candidates: int | None
    max_itemsets: int | None


class ProductOptions(TypedDict, total=False):
    #: A path, a data frame, or the name of a table or sheet beside the source's.
    products: Any


class LevelSettings(ProductOptions, total=False):
    product_key: str | None
    level: str | Sequence[str] | None


class GroupSettings(LevelSettings, total=False):
    label: str | Sequence[str] | None
    within: str | None


class HistorySettings(TypedDict, total=False):
    customer: str | Sequence[str] | None
    time: str | Sequence[str] | None
    date_order: Literal["dmy", "mdy", "ymd"] | None


class ItemsetSettings(SupportSettings, GroupSettings, total=False):
    across: str | None
    value: str | None
    itemsets: Literal["all", "closed", "maximal"] | None
    holdout: float | None
    customer: str | Sequence[str] | None
    adjust_all: bool | None
    include_item: Items
    antecedent_item: Items
    consequent_item: Items


class ConfidenceSettings(TypedDict, total=False):
    min_confidence: float | None
    min_lift: float | None
    max_antecedent_size: int | None
    non_redundant: bool | None
    max_rules: int | None


class RuleSettings(ConfidenceSettings, total=False):
    min_size: int | None
    max_consequent_size: int | None
    top_k: int | None
    min_customers: int | None
    measures: str | Sequence[str] | None
    alpha: float | None
    notes: str | None
    layout: Literal["standard", "sas", "mlxtend"] | None
    rank_by: Measure | None


class RankingSettings(TypedDict, total=False):
    top: int | None
    rank_by: Measure | None


class CompanionSettings(RankingSettings, total=False):
    for_item: Items


class CartSettings(RankingSettings, total=False):
    fill_popular: bool | None


class EngineOptions(TypedDict, total=False):
    dbt_project: str | os.PathLike[str] | None
    target: str | None
    dialect: str | None
    work_schema: str | None
    memory_limit: str | None
    threads: int | None
    engine_setting: Mapping[str, object] | None
    show_sql: bool
    progress: bool


class RunOptions(EngineOptions, total=False):
    delimiter: str | None
    encoding: str | None
    header: bool | None
    skip: int | None
    sheet: str | None


class OutputOptions(TypedDict, total=False):
    out: str | os.PathLike[str] | None
    out_schema: str | None
    format: Literal["parquet", "csv", "tsv", "avro"] | None
    compression: Literal["gzip", "deflate", "snappy", "none"] | None
    name: str | None
    overwrite: bool


class HostOptions(RunOptions, OutputOptions, total=False):
    """The options that only Python needs, for files, connections and the terminal."""


class MineArguments(
    SharedSettings, SourceSettings, ItemsetSettings, RuleSettings, HostOptions, total=False
):
    pass


class RulesArguments(SharedSettings, RuleSettings, EngineOptions, OutputOptions, total=False):
    stored_name: str | None


class ScoreArguments(SharedSettings, SourceSettings, ProductOptions, HostOptions, total=False):
    stored_name: str | None


class LoadArguments(EngineOptions, total=False):
    stored_name: str | None


class ReportArguments(LoadArguments, total=False):
    out: str | os.PathLike[str] | None
    overwrite: bool


class RecommendArguments(ScoreArguments, CartSettings, HistorySettings, total=False):
    cart: Items


class AlsoBoughtArguments(CompanionSettings, EngineOptions, OutputOptions, total=False):
    stored_name: str | None


class EvaluateArguments(
    ShapeSettings,
    SupportSettings,
    ConfidenceSettings,
    RankingSettings,
    LevelSettings,
    HistorySettings,
    HostOptions,
    total=False,
):
    basket: str | Sequence[str] | None
    holdout: float | None
    split_at: str | float | datetime.date | None


class SubstituteArguments(ShapeSettings, GroupSettings, HostOptions, total=False):
    basket: str | Sequence[str] | None
    customer: str | Sequence[str] | None
    min_support: float | None
    min_count: int | None
    exclude_item: Items
    max_candidates: int | None


class CompareArguments(
    ShapeSettings, SupportSettings, GroupSettings, HistorySettings, HostOptions, total=False
):
    basket: str | Sequence[str] | None
    by: str | Sequence[str] | None
    against: str | float | datetime.date | None
    period: Literal["day", "week", "month", "quarter", "year"] | None
    across: str | None
    min_confidence: float | None
    max_rules: int | None


class OutlierArguments(RowSettings, SupportSettings, ConfidenceSettings, HostOptions, total=False):
    id: str | Sequence[str] | None
    max_consequent_size: int | None
    explain_top: int | None
    max_exceptions: int | None
    stored_name: str | None


class SequenceArguments(
    ShapeSettings, SupportSettings, LevelSettings, HistorySettings, HostOptions, total=False
):
    min_gap: Duration
    max_gap: Duration
    window: Duration
    same: Duration
    max_elements: int | None
    max_element_size: int | None
    min_confidence: float | None
    min_lift: float | None
    layout: Literal["standard", "sas"] | None


class ProfileArguments(SharedSettings, SourceSettings, RunOptions, total=False):
    pass


class CleanArguments(EngineOptions, total=False):
    older_than_hours: float | None
    dry_run: bool | None

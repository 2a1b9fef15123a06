"""The Python API. Each function chains stages of the macros, as the dbt models do."""

from assoc_orchestrator.api.applying import (
    also_bought,
    evaluate,
    evidence,
    outliers,
    recommend,
    score,
)
from assoc_orchestrator.api.contrasting import compare, substitutes
from assoc_orchestrator.api.mining import clean, load, mine, profile, rules
from assoc_orchestrator.api.reporting import report
from assoc_orchestrator.api.results.applied import (
    AlsoBought,
    Evaluation,
    Evidence,
    Outliers,
    Recommendations,
    Scores,
)
from assoc_orchestrator.api.results.contrasts import Comparison, Substitutes
from assoc_orchestrator.api.results.mining import Profile, Result
from assoc_orchestrator.api.results.sequences import Sequences
from assoc_orchestrator.api.results.tables import Summary, Table
from assoc_orchestrator.api.sequencing import sequences

__all__ = [
    "AlsoBought",
    "Comparison",
    "Evaluation",
    "Evidence",
    "Outliers",
    "Profile",
    "Recommendations",
    "Result",
    "Scores",
    "Sequences",
    "Substitutes",
    "Summary",
    "Table",
    "also_bought",
    "clean",
    "compare",
    "evaluate",
    "evidence",
    "load",
    "mine",
    "outliers",
    "profile",
    "recommend",
    "report",
    "rules",
    "score",
    "sequences",
    "substitutes",
]

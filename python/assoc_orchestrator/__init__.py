"""Association-rule mining in SQL, where the data already is."""

from assoc_orchestrator.api import mine, profile
from assoc_orchestrator.errors import AssocError
from assoc_orchestrator.results import Profile, Result, Summary, Table

__version__ = "0.1.0"
__all__ = ["AssocError", "Profile", "Result", "Summary", "Table", "mine", "profile"]

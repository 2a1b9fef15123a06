"""Turn files, frames and tables into a relation that the macros can read."""

from typing import Any

#: A source as the macros take it: {relation, name, costly}. One that is costly takes long to scan,
#: or may change between two scans, and is read once. `check` raises if the source's files on this
#: machine have changed since they were opened.
Source = dict[str, Any]

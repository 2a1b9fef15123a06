"""Open the table of products that goes with a source."""

import os
from collections.abc import Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

from assoc_orchestrator.engines.embedded import DuckDB, is_database_name
from assoc_orchestrator.inputs import Source
from assoc_orchestrator.inputs.opening import open_source
from assoc_orchestrator.runtime.engine import Engine
from assoc_orchestrator.runtime.errors import AssocError


def open_products(
    engine: Engine, source: Any, wanted: list[str], options: Mapping[str, Any]
) -> AbstractContextManager[Source]:
    """The products are a file or a frame, or else a table or sheet beside the source's."""
    products = options["products"]
    # These options describe the source's file. Another file shares at most its encoding.
    own = {**options, "shape": "lines"}
    own |= dict.fromkeys(["table", "sheet", "delimiter", "header", "skip"])
    is_name = isinstance(products, str) and not Path(products).expanduser().exists()
    path = os.fspath(source) if isinstance(source, str | os.PathLike) else ""

    if is_name and (not engine.is_private or options.get("dbt_project") or is_database_name(path)):
        return open_source(engine, source, wanted, own | {"table": products})
    if is_name and path.lower().endswith((".xlsx", ".xlsm")) and not Path(products).suffix:
        return open_source(engine, source, wanted, own | {"sheet": products})
    if not (isinstance(engine, DuckDB) or engine.reaches_files):
        raise AssocError(
            f"On {engine.dialect}, `products` must name a table of the warehouse; load them there."
        )
    is_file = isinstance(products, str | os.PathLike)
    return open_source(engine, products, wanted, own if is_file else own | {"dbt_project": None})

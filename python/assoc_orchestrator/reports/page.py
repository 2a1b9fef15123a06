"""Put contents, styles, scripts and the chart library together as one page."""

import base64
import gzip
import json
from collections.abc import Mapping
from importlib import resources
from pathlib import Path
from string import Template
from typing import Any

from assoc_orchestrator.runtime.errors import AssocError
from assoc_orchestrator.runtime.version import __version__

#: Every report starts with this, which tells it from a file that we must not replace.
MARK = "<!doctype html>\n<!-- assoc-rules report -->\n"
_HERE = Path(__file__).parent


def render_page(contents: Mapping[str, Any], *, with_charts: bool) -> str:
    # The scripts share one scope. All but the last only define things, so their order is free.
    scripts = sorted(_HERE.glob("scripts/*.js"), key=lambda file: (file.stem == "main", file))
    shown = {name: rows for name, rows in contents.items() if name != "catalog"}
    return MARK + Template((_HERE / "page.html").read_text("utf-8")).substitute(
        version=__version__,
        styles=_joined(sorted(_HERE.glob("styles/*.css"))),
        scripts=_joined(scripts),
        # Without a <, no item can end the element or open a comment.
        contents=json.dumps(shown, separators=(",", ":")).replace("<", r"\u003c"),
        catalog=_packed(json.dumps(contents.get("catalog")).encode()),
        library=_packed_library() if with_charts else "",
    )


def _joined(files: list[Path]) -> str:
    return "\n".join(file.read_text("utf-8") for file in files)


def _packed_library() -> str:
    """plotly.js, packed to a size that mail accepts. The page shows its tables, then unpacks it."""
    try:
        script = resources.files("plotly").joinpath("package_data", "plotly.min.js").read_bytes()
    except ImportError, FileNotFoundError:
        raise AssocError("The report's charts need the package plotly; install it.") from None
    return _packed(script)


def _packed(data: bytes) -> str:
    return base64.b64encode(gzip.compress(data, compresslevel=4, mtime=0)).decode()

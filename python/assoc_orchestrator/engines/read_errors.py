"""Say in a user's terms why DuckDB could not read a file."""

import re
import tempfile

# A clean copy keeps its original's name and line numbers, in a folder with this prefix.
COPY_PREFIX = "assoc-clean-copy-"

DAMAGED = "is damaged or cut short; export or copy it again"
SET_ENCODING = (
    "save it as UTF-8, or set `encoding` to the one that it has, such as cp1252 (Western Europe"
    " and the Americas), cp1250 (Central Europe), cp1251 (Cyrillic), cp932 (Japanese) or utf-16"
)
UNCLOSED_QUOTE = (
    "has a quote that is not closed at the end of its cell; close it, "
    "and double any quote inside a quoted cell"
)
_CSV_CAUSES = {
    "Expected Number of Columns": (
        "has more cells than the header; put quotes around cells that hold the delimiter, "
        "or set `delimiter`"
    ),
    "unterminated quote": UNCLOSED_QUOTE,
    "Maximum line size": "is too long to be a row; look for a quote that is not closed",
    "Invalid unicode": f"is not UTF-8 text; {SET_ENCODING}",
}


def explain_read_error(message: str) -> str | None:
    """One sentence for an error raised during a scan, or None if it is not about a file."""
    message = without_copies(message)
    if found := re.search(r"^  file = (.*)$", message, re.MULTILINE):
        return _explain_csv(found[1], message)
    if found := re.search(
        r"(?:No magic bytes found at end of file|Footer length error in file|"
        r"Failed to read file|File(?= .* too small to be a Parquet)) ['\"](.*?)['\"](?:$|[ :])",
        message,
        re.MULTILINE,
    ):
        return f"{found[1]} {DAMAGED}."
    if re.search(r"TProtocolException|Snappy decompression|ZSTD Decompression", message):
        return "A Parquet file of the source is damaged; export or copy it again."
    if found := re.search(r'No files found that match the pattern "(.*)"', message):
        return f"{found[1]} was moved or deleted during the run; put it back and run again."
    return None


def without_copies(message: str) -> str:
    """The message with each copy, which is in the temporary folder, called by its own name."""
    return re.sub(rf"{re.escape(tempfile.tempdir or '')}\S*{COPY_PREFIX}\w+[/\\]", "", message)


def _explain_csv(file: str, message: str) -> str:
    line = re.search(r"CSV Error on Line: (\d+)", message)
    text = re.search(r"Original Line: \s*(.*)", message)
    for sign, cause in _CSV_CAUSES.items():
        if line and sign in message:
            excerpt = f" ({text[1].strip()[:60]!r})" if text else ""
            return f"Line {line[1]} of {file}{excerpt} {cause}."
    return (
        f"{file} has quotes or line ends that are not valid CSV; "
        "save it again as CSV, with any quote inside a quoted cell doubled."
    )

"""pycspade: Mohammed Zaki's cSPADE, in C++, which arulesSequences wraps too.

It caps elements and the items of each, but not their total, so patterns are filtered afterwards.

Release 0.6.6 finds no element of several items, and does not build on Python 3.11. This runner
needs its source mended: in csrc/InvertDatabase.cc, negate `set_sup[j].empty()`; then delete
pycspade/cspade.cpp, and install with Cython 0.29 at hand and without build isolation.
"""

import io
import tempfile

import polars as pl
import sequence_glue as glue
from pycspade.helpers import spade

task = glue.job()
events, names = glue.coded_events(task)
rows = events.select(
    pl.col("customer").rank("dense"),
    pl.int_range(1, pl.len() + 1).over("customer").alias("time"),
    pl.col("codes").list.len().alias("size"),
    pl.col("codes").cast(pl.List(pl.String)).list.join(" "),
)
with tempfile.TemporaryDirectory() as folder:
    source = f"{folder}/events.txt"
    rows.write_csv(source, include_header=False, separator=" ", quote_style="never")
    support = task.support(rows["customer"].n_unique())
    # Its own parsing builds objects and rules, which the race does not ask for.
    found = spade(source, support=support, maxsize=task.max_size, maxlen=task.max_size, parse=False)

lines = pl.read_csv(io.StringIO(found["seqstrm"]), has_header=False).to_series()
fields = lines.str.extract_groups("^(?<codes>[0-9].*?) +-- (?<customer_count>[0-9]+)")
patterns = fields.struct.unnest().drop_nulls()
glue.write_patterns(task, patterns.with_columns(pl.col("codes").str.replace_all("->", ">")), names)

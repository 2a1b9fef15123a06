"""effspm: prefix projection and tree miners, in C++. EFFSPM_METHOD names one.

None has a cap on size, so patterns are filtered afterwards.
"""

import os
import tempfile

import effspm
import polars as pl
import sequence_glue as glue

task = glue.job()
events, names = glue.coded_events(task)
# A minus marks the first item of an element.
element = "-" + pl.col("codes").cast(pl.List(pl.String)).list.join(" ")
customers = events.group_by("customer").agg(line=element.str.join(" "))
miner = getattr(effspm, os.environ["EFFSPM_METHOD"])

with tempfile.TemporaryDirectory() as folder:
    source, found = f"{folder}/sequences.txt", f"{folder}/patterns.txt"
    customers.select("line").write_csv(source, include_header=False)
    # Only the file has the counts, each on the line after its pattern.
    miner(source, minsup=task.min_count, out_file=found)
    lines = pl.read_csv(found, has_header=False).to_series()

codes = lines.gather_every(2).str.strip_chars("- ").str.replace_all("-", "> ")
counts = lines.gather_every(2, offset=1).str.extract("([0-9]+)")
# Single items are not reported.
singles = events.explode("codes").group_by("codes").agg(customer_count=pl.n_unique("customer"))
longer = pl.DataFrame({"codes": codes, "customer_count": counts})
glue.write_patterns(task, pl.concat([singles.cast(pl.String), longer]), names)

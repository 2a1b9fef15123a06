"""pyfim: Christian Borgelt's FP-growth, in C. Its rules have one consequent item."""

import fim
import glue
import polars as pl

task = glue.job()
lines, names = glue.coded_lines(task.source)
baskets = lines.group_by("basket").agg("code")["code"].to_list()
rules = fim.fpgrowth(
    baskets,
    target="r",
    supp=-task.min_count,
    conf=100 * task.confidence,
    zmin=2,
    zmax=task.max_size,
    report="scl",
    mode="o",  # support of the whole rule, not of its antecedent
)
consequent, antecedent, support, confidence, lift = zip(*rules, strict=True)
pl.DataFrame(
    {
        "antecedent": glue.named(antecedent, names),
        "consequent": names.gather(pl.Series(consequent)),
        "support": support,
        "confidence": confidence,
        "lift": lift,
    }
).write_parquet(task.out)

"""Outlier scores by mlxtend and vectorized pandas, from a Parquet table to a Parquet table.

The method `plain` tests the columns of each itemset and rule. `reusing` keeps each itemset's test.
"""

import sys
from functools import cache

import pandas as pd
from mlxtend.frequent_patterns import apriori, association_rules

source, out, least, method = sys.argv[1:]
flags = pd.get_dummies(pd.read_parquet(source), prefix_sep="=")
total = len(flags)
# On few frequent columns apriori is quicker than fpgrowth.
flags = flags.loc[:, flags.mean() >= float(least)]
itemsets = apriori(flags, min_support=float(least), max_len=5, use_colnames=True)
rules = association_rules(itemsets, total, min_threshold=0.7, return_metrics=["support"])


def holds(items: frozenset[str]) -> pd.Series:
    return flags[list(items)].all(axis=1)


if method == "reusing":
    holds = cache(holds)
fpof = sum(holds(items) * support for support, items in itemsets.itertuples(index=False))
held = broken = exception_score = 0
for antecedent, consequent, support in rules.itertuples(index=False):
    applies, follows = holds(antecedent), holds(consequent)
    breaks = applies & ~follows
    held += applies & follows
    broken += breaks
    exception_score += breaks * support

scores = pd.DataFrame(
    {
        "rules_held": held,
        "rules_broken": broken,
        "exception_score": exception_score,
        "fpof": fpof / len(itemsets),
    }
)
scores["rank"] = scores["exception_score"].rank(method="first", ascending=False)
scores.to_parquet(out)

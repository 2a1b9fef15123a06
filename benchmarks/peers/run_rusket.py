"""rusket: FP-growth and Eclat, in Rust."""

import os

import glue
import rusket

task = glue.job()
matrix, names = glue.sparse_matrix(task)
baskets = matrix.shape[0]
miner = getattr(rusket, os.environ["RUSKET_METHOD"])
itemsets = miner(matrix, min_support=task.support(baskets), max_len=task.max_size)
rules = rusket.association_rules(
    itemsets,
    baskets,
    min_threshold=task.confidence,
    return_metrics=["support", "confidence", "lift"],
)
glue.write_rule_frame(task, rules, names)

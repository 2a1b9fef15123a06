"""mlxtend: FP-growth, in Python."""

import glue
import pandas as pd
from mlxtend.frequent_patterns import association_rules, fpgrowth

task = glue.job()
matrix, names = glue.sparse_matrix(task)
baskets = matrix.shape[0]
frame = pd.DataFrame.sparse.from_spmatrix(matrix).astype(pd.SparseDtype(bool, False))
itemsets = fpgrowth(frame, min_support=task.support(baskets), max_len=task.max_size)
rules = association_rules(
    itemsets,
    baskets,
    min_threshold=task.confidence,
    return_metrics=["support", "confidence", "lift"],
)
glue.write_rule_frame(task, rules, names)

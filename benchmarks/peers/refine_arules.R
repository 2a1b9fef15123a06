# What arules makes of a file of lines. Arguments: task, lines, folder, count, size, confidence.
# "redundancy" writes the non-redundant rules and times is.redundant; "answers" writes the rest.
suppressMessages({
  library(Matrix)
  library(arules)
})
args <- commandArgs(trailingOnly = TRUE)
lines <- nanoparquet::read_parquet(args[2])
items <- unique(lines$item)
baskets <- unique(lines$basket)
matrix <- sparseMatrix(i = match(lines$item, items), j = match(lines$basket, baskets))
rownames(matrix) <- as.character(items)
transactions <- as(matrix, "transactions")

mine <- function(...) {
  suppressWarnings(apriori(
    transactions,
    parameter = list(
      support = (as.numeric(args[4]) - 0.5) / length(baskets),
      maxlen = as.integer(args[5]), maxtime = 0, ...
    ),
    control = list(verbose = FALSE)
  ))
}
save_table <- function(table, name) {
  nanoparquet::write_parquet(table, file.path(args[3], paste0("arules_", name, ".parquet")))
}
text_of <- function(sets) {
  vapply(LIST(sets), function(set) paste(sort(set, method = "radix"), collapse = "|"), "")
}
rule_text <- function(rules) paste(text_of(lhs(rules)), "=>", text_of(rhs(rules)))

rules <- mine(minlen = 2, confidence = as.numeric(args[6]) - 1e-11)
if (args[1] == "redundancy") {
  seconds <- system.time(redundant <- is.redundant(rules))[["elapsed"]]
  save_table(DATAFRAME(rules[!redundant]), "rules")
  save_table(data.frame(seconds = seconds), "time")
} else {
  measures <- interestMeasure(rules, transactions = transactions, reuse = FALSE, measure = c(
    "support", "confidence", "lift", "conviction", "leverage", "jaccard", "certainty",
    "kulczynski", "cosine", "imbalance", "oddsRatio", "chiSquared", "fishersExactTest"
  ))
  # arules compares only the rules that it is given, so give it the unconfident ones too.
  every <- mine(minlen = 2, confidence = 0)
  keys <- rule_text(rules)
  measures$improvement <- interestMeasure(every, "improvement")[match(keys, rule_text(every))]
  save_table(data.frame(key = keys, redundant = is.redundant(rules), measures), "rules")

  sets <- mine(target = "frequent itemsets")
  save_table(
    data.frame(key = text_of(items(sets)), closed = is.closed(sets), maximal = is.maximal(sets)),
    "itemsets"
  )
}

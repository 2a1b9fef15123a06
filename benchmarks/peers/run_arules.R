# arules: Christian Borgelt's Apriori, in C, called from R. Its rules have one consequent item.
suppressMessages({
  library(Matrix)
  library(arules)
})
args <- commandArgs(trailingOnly = TRUE)
lines <- if (endsWith(args[1], ".csv")) read.csv(args[1]) else nanoparquet::read_parquet(args[1])
items <- unique(lines$item)
baskets <- unique(lines$basket)
matrix <- sparseMatrix(i = match(lines$item, items), j = match(lines$basket, baskets))
rownames(matrix) <- as.character(items)
rules <- suppressWarnings(apriori(
  as(matrix, "transactions"),
  parameter = list(
    support = (as.numeric(args[3]) - 0.5) / length(baskets),
    minlen = 2, maxlen = as.integer(args[4]), maxtime = 0,
    confidence = as.numeric(args[5]) - 1e-11
  ),
  control = list(verbose = FALSE)
))
nanoparquet::write_parquet(DATAFRAME(rules), args[2])

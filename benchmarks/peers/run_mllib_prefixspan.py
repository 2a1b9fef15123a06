"""Spark MLlib's PrefixSpan. A race within one session imports `mine` instead of running this."""

import tempfile

from pyspark.ml.fpm import PrefixSpan
from pyspark.sql import SparkSession, functions


def mine(session: SparkSession, source: str, out: str, min_count: int, max_size: int) -> None:
    """MLlib reads the sequences several times, so they are cached."""
    lines = session.read.parquet(source)
    events = lines.groupBy("customer", "time").agg(functions.collect_set("item").alias("items"))
    in_order = functions.expr("sort_array(collect_list(struct(time, items))).items")
    customers = events.groupBy("customer").agg(in_order.alias("sequence")).select("sequence")
    customers = customers.repartition(session.sparkContext.defaultParallelism).cache()
    miner = PrefixSpan(minSupport=(min_count - 0.5) / customers.count(), maxPatternLength=max_size)
    element = "'{' || array_join(cast(sort_array(items) as array<string>), ', ') || '}'"
    miner.findFrequentSequentialPatterns(customers).selectExpr(
        f"array_join(transform(sequence, items -> {element}), ' > ') as sequence_text",
        "freq as customer_count",
    ).write.parquet(out, mode="overwrite")
    customers.unpersist()


if __name__ == "__main__":
    import sequence_glue

    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.memory": "3g",
            "spark.sql.shuffle.partitions": "4",
            "spark.sql.warehouse.dir": folder,
            "spark.ui.enabled": "false",
        }
        with SparkSession.builder.master("local[*]").config(map=settings).getOrCreate() as spark:
            mine(spark, *sequence_glue.job())

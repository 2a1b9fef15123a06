"""Result tables in the oracle's terms, and baskets in a short notation."""

from support import oracle

MEASURES = list(oracle.measures(1, 1, 1, 1))


def baskets_of(text):
    """Each word is a basket and each letter an item. `ab*3` is three such baskets."""
    words = [word.partition("*") for word in text.split()]
    return [list(items) for items, _, times in words for _ in range(int(times or 1))]


def keyed(pairs):
    """A dict of pairs, none of which may repeat a key."""
    pairs = list(pairs)
    assert len(dict(pairs)) == len(pairs)
    return dict(pairs)


def itemsets_of(result):
    return keyed((tuple(row["items"]), row["basket_count"]) for row in result.itemsets.rows())


def rules_of(result, columns=MEASURES):
    return keyed(
        (
            (tuple(row["antecedent"]), tuple(row["consequent"])),
            {name: row[name] for name in columns},
        )
        for row in result.rules.rows()
    )


def assert_equals_oracle(result, baskets, min_count, max_size, min_confidence):
    assert itemsets_of(result) == oracle.itemsets(baskets, min_count, max_size)
    assert rules_of(result) == oracle.rules(baskets, min_count, max_size, min_confidence)


def unchanged(scores):
    """The number of scored rules whose counts are those that they were mined with."""
    return sum(
        (row["new_basket_count"], row["new_confidence"], row["new_lift"])
        == (row["basket_count"], row["confidence"], row["lift"])
        for row in scores.rules.rows()
    )

"""The test of a change between two groups of baskets, apart from the product's logic."""

from math import erfc, log, sqrt

from support import chance, oracle


def poisson_ratio(count, mean):
    return (count * log(count / mean) if count else 0) - (count - mean)


def p_value(ours, theirs, left, right, weight=1, expect=chance.expected):
    """The p-value and whether the rule is stronger in ours, or None if it is too rare to tell."""
    groups = [
        (oracle.count(baskets, left + right), expect(baskets, left, right))
        for baskets in (ours, theirs)
    ]
    sides = [oracle.count(baskets, side) for baskets in (ours, theirs) for side in (left, right)]
    if min(sides) < 5 or not all(expected for _, expected in groups):
        return None
    (count, expected), (other_count, other_expected) = groups
    lift = (count + other_count) / (expected + other_expected)
    evidence = sum(poisson_ratio(a, lift * e) for a, e in groups) if lift else 0
    return erfc(sqrt(weight * max(evidence, 0))), count / expected > other_count / other_expected


def changes(tests):
    """The change of each of a mapping of p_value results, by Benjamini and Hochberg."""
    ordered = sorted(test[0] for test in tests.values() if test)
    passing = [p for place, p in enumerate(ordered, 1) if p <= 0.05 * place / len(ordered)]

    def change(test):
        if not test:
            return "too_rare"
        return ["weaker", "stronger"][test[1]] if test[0] <= max(passing, default=-1) else "same"

    return {key: change(test) for key, test in tests.items()}

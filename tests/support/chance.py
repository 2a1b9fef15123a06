"""Chance at equal basket size, and findings, by brute force and apart from the product's logic."""

from collections import defaultdict
from fractions import Fraction
from math import log, prod

from support import oracle


def expected(baskets, left, right):
    sets = [set(basket) for basket in baskets]
    if len(set(map(len, sets))) == 1:
        return expected_by_lift(sets, left, right)
    classes = defaultdict(list)
    for basket in filter(None, sets):
        classes[(len(basket) ** 3).bit_length()].append(basket)
    total = 0
    for members in classes.values():
        if max(map(len, members)) >= len(left + right):
            mean = Fraction(sum(map(len, members)), len(members))
            p, q = (Fraction(oracle.count(members, side), len(members)) for side in (left, right))
            free = [mean - placed for placed in range(len(right))]
            room = prod((n - len(left)) / n if n > len(left) else 0 for n in free)
            total += len(members) * p * q * (1 - (1 - room) * (1 - p) * (1 - q))
    return float(total)


def expected_by_lift(baskets, left, right):
    return oracle.count(baskets, left) * oracle.count(baskets, right) / len(baskets)


def columns(baskets, left, right, expect=expected):
    count, chance = oracle.count(baskets, left + right), expect(baskets, left, right)
    evidence = count * log(count / chance) - (count - chance)
    return {
        "expected_basket_count": chance,
        "adjusted_lift": count / chance,
        "surprise": -evidence if count < chance else evidence,
    }


def findings(baskets, min_count, max_size, rules, asked=()):
    """The text, bundle and bundle's count of the distinct ones among some
    rows of rules, which come best first. Ties between bundles go to the lowest id."""
    itemsets, taken, found = oracle.itemsets(baskets, min_count, max_size), set(), []
    for rule in rules:
        items = {*rule["antecedent"], *rule["consequent"]}
        if not items & taken - set(asked):
            bundles = [
                (-len(itemset), -count, itemset_id(itemset), itemset)
                for itemset, count in itemsets.items()
                if items <= set(itemset) and 2 * count >= rule["basket_count"]
            ]
            *_, bundle = min(bundles)
            taken |= set(bundle)
            found.append((rule["rule_text"], list(bundle), itemsets[bundle]))
    return found


def itemset_id(items):
    result = 0
    for item in items:
        result ^= oracle.text_id(str(item))
    return result


def lowest_count_within(baskets, floor, max_size, budget):
    counts = [n for items, n in oracle.itemsets(baskets, floor, max_size).items() if len(items) > 1]
    return next(c for c in range(floor, len(baskets) + 2) if sum(n >= c for n in counts) <= budget)

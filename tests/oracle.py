"""Exhaustive counting with exact fractions. It shares no logic with the product."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb, sqrt


def itemsets(baskets, min_count, max_size):
    counts = Counter()
    for basket in baskets:
        items = sorted(set(basket))
        for size in range(1, min(max_size, len(items)) + 1):
            counts.update(combinations(items, size))
    return {itemset: count for itemset, count in counts.items() if count >= min_count}


def rules(baskets, min_count, max_size, min_confidence):
    counts = itemsets(baskets, min_count, max_size)
    found = {}
    for itemset, both in counts.items():
        for size in range(1, len(itemset)):
            for left in combinations(itemset, size):
                right = tuple(item for item in itemset if item not in left)
                if both / counts[left] >= min_confidence:
                    found[left, right] = measures(both, counts[left], counts[right], len(baskets))
    return found


def measures(both, antecedent, consequent, total):
    support, confidence = Fraction(both, total), Fraction(both, antecedent)
    expected = Fraction(consequent, total)
    return {
        "basket_count": both,
        "antecedent_basket_count": antecedent,
        "consequent_basket_count": consequent,
        "total_basket_count": total,
        "support": float(support),
        "confidence": float(confidence),
        "lift": float(confidence / expected),
        "conviction": float((1 - expected) / (1 - confidence)) if confidence < 1 else None,
        "leverage": float(support - Fraction(antecedent, total) * expected),
    }


def further_measures(a, antecedent, consequent, total):
    b, c = antecedent - a, consequent - a
    d, excess = total - a - b - c, total * a - antecedent * consequent
    margins = antecedent * consequent * (total - antecedent) * (total - consequent)

    def ratio(top, bottom):
        return top / bottom if bottom else None

    return {
        "zhang": ratio(excess, max(a * (total - antecedent), antecedent * c)),
        "jaccard": ratio(a, a + b + c),
        "certainty": ratio(excess, antecedent * (total - consequent)),
        "kulczynski": ratio(a * (antecedent + consequent), 2 * antecedent * consequent),
        "cosine": ratio(a, sqrt(antecedent * consequent)),
        "imbalance_ratio": ratio(abs(b - c), a + b + c),
        "odds_ratio": ratio(a * d, b * c),
        "chi_squared": ratio(total * excess**2, margins),
        "fisher_p": fisher_p(a, antecedent, consequent, total),
    }


def fisher_p(both, antecedent, consequent, total):
    ways = sum(
        comb(consequent, k) * comb(total - consequent, antecedent - k)
        for k in range(both, min(antecedent, consequent) + 1)
    )
    return ways / comb(total, antecedent)


def count(baskets, items):
    return sum(set(items) <= set(basket) for basket in baskets)


def counts(baskets, left, right):
    return count(baskets, left + right), count(baskets, left), count(baskets, right), len(baskets)


def improvement(baskets, left, right):
    def confidence(part):
        return Fraction(count(baskets, part + right), count(baskets, part))

    parts = [part for size in range(1, len(left)) for part in combinations(left, size)]
    return confidence(left) - max(map(confidence, parts), default=0)


def condensed(baskets, min_count, max_size, kind):
    everything = itemsets(baskets, min_count, 99)
    return {
        itemset: n
        for itemset, n in everything.items()
        if len(itemset) <= max_size
        and not any(
            set(itemset) < set(other) and (kind == "maximal" or m == n)
            for other, m in everything.items()
        )
    }

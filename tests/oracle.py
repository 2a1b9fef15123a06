"""Exhaustive counting with exact fractions. It shares no logic with the product."""

from collections import Counter
from fractions import Fraction
from itertools import combinations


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

"""Exhaustive counting with exact fractions. It shares no logic with the product."""

from collections import Counter
from fractions import Fraction
from hashlib import md5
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


def recommendations(basket, mined_rules, top, rank_by="confidence", popular=()):
    """(item, rule id) pairs, best first. `mined_rules` are rows of a rules table."""

    def merit(rule):
        measures = [-rule[name] for name in (rank_by, "confidence", "lift", "support")]
        return *measures, len(rule["antecedent"]), len(rule["consequent"]), rule["rule_id"]

    offered = {}
    for rule in sorted(mined_rules, key=merit):
        if set(rule["antecedent"]) <= set(basket):
            for item in rule["consequent"]:
                offered.setdefault(item, rule["rule_id"])
    for item in popular:
        offered.setdefault(item, None)
    return [offer for offer in offered.items() if offer[0] not in basket][:top]


def outlier_scores(row, mined_rows, min_count, max_size, min_confidence):
    """A row's scores and the rules that it breaks. Rows are lists of items."""
    frequent = itemsets(mined_rows, min_count, max_size)
    applied = [
        rule
        for rule in rules(mined_rows, min_count, max_size, min_confidence)
        if set(rule[0]) <= set(row)
    ]
    broken = [rule for rule in applied if not set(rule[1]) <= set(row)]
    held_counts = sum(count for items, count in frequent.items() if set(items) <= set(row))
    broken_counts = sum(frequent[tuple(sorted(left + right))] for left, right in broken)
    return {
        "rules_held": len(applied) - len(broken),
        "rules_broken": len(broken),
        "exception_score": broken_counts / len(mined_rows),
        "fpof": held_counts / (len(mined_rows) * len(frequent)) if frequent else None,
    }, broken


def text_id(text):
    return int(md5(text.encode()).hexdigest(), 16) >> 65

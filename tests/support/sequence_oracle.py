"""Sequences by trying every choice of visits and items. It shares no logic with the product."""

from collections import defaultdict
from fractions import Fraction
from itertools import combinations, pairwise, product
from math import comb
from statistics import median


def visits(rows, same=0):
    """Each customer's (time, items), in order. A visit has the time of its first event."""
    found, latest = defaultdict(list), {}
    for customer, time, item in sorted(rows, key=lambda row: row[1]):
        if customer not in latest or (time != latest[customer] and time - latest[customer] > same):
            found[customer].append((time, set()))
        found[customer][-1][1].add(item)
        latest[customer] = time
    return found


def is_valid(times, min_gap, max_gap, window):
    gaps = [later - earlier for earlier, later in pairwise(times)]
    return (
        (min_gap is None or all(gap >= min_gap for gap in gaps))
        and (max_gap is None or all(gap <= max_gap for gap in gaps))
        and (window is None or times[-1] - times[0] <= window)
    )


def subsets(members, largest):
    return [part for size in range(1, largest + 1) for part in combinations(members, size)]


def sequences(
    rows,
    min_count,
    max_size,
    min_gap=None,
    max_gap=None,
    window=None,
    same=0,
    max_elements=None,
    max_element_size=None,
):
    """{sequence: (customer_count, median_gap)} for rows of (customer, time, item).

    A customer's gap is that before the last element, in the valid match that ends first. Among
    several of those, it is the one whose next-to-last element comes first.
    """
    matches = defaultdict(lambda: defaultdict(list))
    for customer, history in visits(rows, same).items():
        for chosen in subsets(history, min(max_size, max_elements or max_size)):
            times = [time for time, _ in chosen]
            if not is_valid(times, min_gap, max_gap, window):
                continue
            largest = min(max_size - len(chosen) + 1, max_element_size or max_size)
            for sequence in product(*(subsets(sorted(items), largest) for _, items in chosen)):
                if sum(map(len, sequence)) <= max_size:
                    matches[sequence][customer].append(times[::-1])

    found = {}
    for sequence, customers in matches.items():
        if len(customers) >= min_count:
            # Times run backwards here, so the least match is the one that ends first.
            gaps = (first[0] - first[1] for first in map(min, customers.values()))
            found[sequence] = len(customers), median(gaps) if len(sequence) > 1 else None
    return found


def expected_count(rows, earlier, later, min_gap=None, max_gap=None, window=None, same=0, **_sizes):
    """The customers that would have one item and then another, if any visits held the latter."""
    total = Fraction()
    for history in visits(rows, same).values():
        starts = [time for time, items in history if earlier in items]
        following = sum(
            any(
                time > start and is_valid([start, time], min_gap, max_gap, window)
                for start in starts
            )
            for time, _ in history
        )
        without = sum(later not in items for _, items in history)
        total += 1 - Fraction(comb(without, following), comb(len(history), following))
    return float(total)


def rules(rows, min_count, max_size, min_confidence=0, **limits):
    """{(antecedent, consequent): measures}, where the consequent is a sequence's last element."""
    found = sequences(rows, min_count, max_size, **limits)
    total = len({customer for customer, _, _ in rows})
    kept = {}
    for sequence, (both, gap) in found.items():
        if len(sequence) == 1:
            continue
        antecedent, consequent = found[sequence[:-1]][0], found[sequence[-1:]][0]
        if both / antecedent >= min_confidence:
            kept[sequence[:-1], sequence[-1]] = {
                "customer_count": both,
                "antecedent_customer_count": antecedent,
                "consequent_customer_count": consequent,
                "total_customer_count": total,
                "support": both / total,
                "confidence": both / antecedent,
                "lift": float(Fraction(both * total, antecedent * consequent)),
                "median_gap": gap,
            }
    return kept

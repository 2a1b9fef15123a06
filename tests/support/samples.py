"""Baskets and tables that several test files mine."""

import random

import pyarrow
from hypothesis import strategies as st

from support.tables import baskets_of

AWKWARD = [
    "it's",
    'say "hi"',
    "a,b",
    "{{ 1 }}",
    "{x}",
    "${env:HOME}",
    "back\\slash",
    "%s",
    "茶",
    "É",
    "e",
    "E",
    "😀",
]
baskets_of_letters = st.lists(
    st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=9), min_size=1, max_size=25
)


def random_baskets(seed, count, items, share):
    rng = random.Random(seed)
    return [[item for item in items if rng.random() < share] or [items[0]] for _ in range(count)]


MIXED = baskets_of("abcd*3 abc*2 abd ab*2 acd bcde*2 ce de*2 e a")


def segmented(engine, stores, **settings):
    rows = [
        (store, 7, key, item)
        for store, baskets in stores.items()
        for key, basket in enumerate(baskets)
        for item in basket
    ]
    table = engine.load(["Store", "group", "basket", "item"], rows)
    return engine.call(
        "mine", table, basket="basket", item="item", by=["store", "group"], **settings
    )


NAMES = ["channel", "payment", "delivery"]


def frame_of(rows, names=NAMES):
    return pyarrow.table(list(zip(*rows, strict=True)), names=names)


def phones(*others):
    rows = [("416", "Toronto")] * 49 + [("514", "Montreal")] * 50 + list(others)
    return frame_of([(f"c{n}", *row) for n, row in enumerate(rows)], ["Customer", "area", "city"])

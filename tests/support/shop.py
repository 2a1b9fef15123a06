"""A small shop with products, customers, stores, days and money."""

import random
from datetime import date, timedelta

import pyarrow

NAMES = ["basket", "item", "customer", "store", "day", "amount"]
KEYS = {"basket": "basket", "item": "item"}

PRODUCT_NAMES = ["item", "name", "category", "department"]
PRODUCTS = [
    (1, "Small milk", "Milk", "Dairy"),
    (2, "Large milk", "Milk", "Dairy"),
    (3, "Brie", "Cheese", "Dairy"),
    (4, "Wine", "Drinks", "Drinks"),
    (5, "Juice", "Drinks", "Drinks"),
    (6, "Loaf", "Bread", "Bakery"),
    (7, "Loaf", "Bread", "Bakery"),
    (9, "Rare wine", "Drinks", "Drinks"),
]
CATEGORY = {item: category for item, _, category, _ in PRODUCTS}
SHARES = {3: 0.03, 4: 0.16, 5: 0.08, 6: 0.1, 7: 0.7, 8: 0.7}
DEPARTMENT = {item: department for item, *_, department in PRODUCTS}


def sales(seed=2, count=1200):
    """Rows in which wine brings brie, the milks never meet, and in the north juice brings the first
    loaf. The products lack item 8, and item 9 sells once."""
    rng, rows = random.Random(seed), [(0, 9, 0, "east", "2026-01-01", 30.0)]
    for basket in range(1, count):
        store = rng.choice(["north", "south", "south", "east"])
        items = {item for item, share in SHARES.items() if rng.random() < share}
        items |= set(rng.sample([1, 2], rng.random() < 0.6))
        # Each takes another item's place, so that basket size does not explain it.
        if 4 in items and rng.random() < 0.9:
            items = items - {7, 8} | {3}
        if 5 in items and store == "north":
            items = items - {7, 8} | {6}
        day = date(2026, 1, 1) + timedelta(basket * 270 // count)
        rest = rng.randrange(40), store, day.isoformat()
        rows += [(basket, item, *rest, rng.randint(-20, 900) / 100) for item in sorted(items)]
    return rows


ROWS = sales()


def frame(rows=ROWS, names=NAMES):
    return pyarrow.table(list(zip(*rows, strict=True)), names=names)


def products_frame():
    return frame(PRODUCTS, PRODUCT_NAMES)


def baskets_of(rows, as_items=lambda item: [item]):
    baskets = {}
    for basket, item, *_ in rows:
        baskets.setdefault(basket, set()).update(as_items(item))
    return list(baskets.values())


def run(engine, function, rows=ROWS, **settings):
    """Call the API on these rows, with the products if the settings name one of their columns."""
    if settings.keys() & {"label", "level", "across", "within"}:
        settings["products"] = engine.load(PRODUCT_NAMES, PRODUCTS)
    return engine.call(function, engine.load(NAMES, rows), **KEYS | settings)

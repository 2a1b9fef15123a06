"""Write sales.csv and products.csv: a year of an invented grocer, with the answers planted."""

import csv
import random
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

# Each category's department, its share of the orders, and its products with their prices.
RANGE = {
    "Milk": ("Dairy", 0.4, {"Milk 1 l": 1.1, "Milk 2 l": 1.9}),
    "Cream": ("Dairy", 0.1, {"Double cream": 1.8}),
    "Cheese": ("Dairy", 0.1, {"Brie": 4.5, "Cheddar": 3.2}),
    "Eggs": ("Dairy", 0.25, {"Six eggs": 2.1}),
    "Bread": ("Bakery", 0.35, {"White loaf": 1.4, "Rye loaf": 2.2}),
    "Cakes": ("Bakery", 0.1, {"Carrot cake": 3.9}),
    "Berries": ("Produce", 0.1, {"Strawberries": 2.9}),
    "Citrus": ("Produce", 0.12, {"Lemons": 0.9, "Oranges": 1.7}),
    "Bananas": ("Produce", 0.35, {"Bananas": 1.2}),
    "Salad": ("Produce", 0.2, {"Lettuce": 0.8, "Tomatoes": 1.6}),
    "Fish": ("Fresh", 0.08, {"Cod fillet": 6.5}),
    "Meat": ("Fresh", 0.2, {"Chicken": 5.4, "Minced beef": 4.8}),
    "Pasta": ("Pantry", 0.12, {"Spaghetti": 1.0, "Penne": 1.0}),
    "Sauces": ("Pantry", 0.04, {"Tomato sauce": 1.7}),
    "Rice": ("Pantry", 0.15, {"Basmati rice": 2.4}),
    "Coffee": ("Drinks", 0.15, {"Ground coffee": 4.2}),
    "Wine": ("Drinks", 0.07, {"Red wine": 9.5}),
}
RARITY = ("Truffle tagliatelle", "Pasta", 7.9)
STORES = ["Harbour", "Market", "Station"]
ORDERS, CUSTOMERS = 20_000, 600

PRODUCTS = [
    (name, category, price) for category in RANGE for name, price in RANGE[category][2].items()
] + [RARITY]
SKUS = {name: 1001 + place for place, (name, _, _) in enumerate(PRODUCTS)}
PRICES = {name: price for name, _, price in PRODUCTS}


def order(rng: random.Random, store: str, day: date) -> set[str]:
    """Products are chosen one by one, but for milk, of which nobody needs both sizes."""
    names = set()
    for category, (_, share, prices) in RANGE.items():
        chosen = [name for name in prices if rng.random() < share / len(prices)]
        names.update(rng.sample(chosen, 1) if chosen and category == "Milk" else chosen)

    habits = [({"Spaghetti", "Penne"}, "Tomato sauce"), ({"Red wine"}, "Brie")]
    if day.month in (7, 8, 9):
        habits.append(({"Strawberries"}, "Double cream"))
    if store == "Harbour":
        habits.append(({"Cod fillet"}, "Lemons"))
    for causes, effect in habits:
        if causes & names and rng.random() < 0.6:
            names.add(effect)
    return names or {"Bananas"}


def sales() -> Iterator[list[object]]:
    rng = random.Random(4)
    for number in range(1, ORDERS + 1):
        day = date(2026, 1, 1) + timedelta(365 * (number - 1) // ORDERS)
        customer = rng.randint(1, CUSTOMERS)
        store = STORES[customer % len(STORES)]
        names = order(rng, store, day) | ({RARITY[0]} if number % 5000 == 0 else set())
        yield from ([number, day, store, customer, SKUS[n], PRICES[n]] for n in sorted(names))


if __name__ == "__main__":
    with Path("sales.csv").open("w", newline="") as file:
        header = ["order_id", "day", "store", "customer_id", "sku", "amount"]
        csv.writer(file).writerows([header, *sales()])
    with Path("products.csv").open("w", newline="") as file:
        rows = [[SKUS[name], name, category, RANGE[category][0]] for name, category, _ in PRODUCTS]
        csv.writer(file).writerows([["sku", "name", "category", "department"], *rows])

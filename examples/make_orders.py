"""Write orders.csv and customers.csv: an invented grocer, with habits and errors planted."""

import csv
import random
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from pathlib import Path

STAPLES = ["milk", "bread", "eggs", "bananas", "butter", "apples", "coffee", "cheese", "rice"]
MEALS = [
    ["pasta", "tomato sauce", "parmesan"],
    ["tortillas", "beans", "salsa", "avocado"],
    ["tea", "lemon", "honey"],
    ["flour", "sugar", "eggs", "butter"],
    ["bread", "jam"],
]
CUSTOMERS = 1500
AREAS = [(416, "Toronto"), (514, "Montreal")]


def order(rng: random.Random) -> list[str]:
    products = [name for rank, name in enumerate(STAPLES) if rng.random() < 1 / (rank + 3)]
    for meal in MEALS:
        chance = 0.8 if rng.random() < 0.08 else 0.02
        products += [name for name in meal if rng.random() < chance]
    return products or [rng.choice(STAPLES)]


def order_lines() -> Iterator[list[object]]:
    """Whoever has bought flour tends to be the next to buy honey."""
    rng, crowd, bakers = random.Random(1), random.Random(2), []
    for number in range(1, 5001):
        products, day = order(rng), date(2026, 1, 1) + timedelta(number // 30)
        returns = "honey" in products and len(bakers) > 20
        customer = bakers.pop(0) if returns else crowd.randint(1, CUSTOMERS)
        bakers += [customer] * ("flour" in products)
        yield from ([number, name, customer, day] for name in products)


def customers() -> Iterator[list[object]]:
    """An area code has its city, but for a slip in one row of a hundred."""
    rng = random.Random(3)
    for number in range(1, CUSTOMERS + 1):
        area, city = rng.choice(AREAS)
        city = rng.choice(AREAS)[1] if rng.random() < 0.02 else city
        yield [number, area, city, rng.choice(["card", "card", "cash"])]


def write(name: str, header: list[str], rows: Iterable[list[object]]) -> None:
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])


if __name__ == "__main__":
    write("orders.csv", ["order_id", "product", "customer_id", "day"], order_lines())
    write("customers.csv", ["customer_id", "area_code", "city", "payment"], customers())

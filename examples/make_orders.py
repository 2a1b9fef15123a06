"""Write orders.csv: 5,000 invented grocery orders, with a few habits planted in them."""

import csv
import random
from pathlib import Path

STAPLES = ["milk", "bread", "eggs", "bananas", "butter", "apples", "coffee", "cheese", "rice"]
MEALS = [
    ["pasta", "tomato sauce", "parmesan"],
    ["tortillas", "beans", "salsa", "avocado"],
    ["tea", "lemon", "honey"],
    ["flour", "sugar", "eggs", "butter"],
    ["bread", "jam"],
]


def order(rng: random.Random) -> list[str]:
    products = [name for rank, name in enumerate(STAPLES) if rng.random() < 1 / (rank + 3)]
    for meal in MEALS:
        chance = 0.8 if rng.random() < 0.08 else 0.02
        products += [name for name in meal if rng.random() < chance]
    return products or [rng.choice(STAPLES)]


if __name__ == "__main__":
    rng = random.Random(1)
    with Path("orders.csv").open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["order_id", "product"])
        writer.writerows([number, name] for number in range(1, 5001) for name in order(rng))

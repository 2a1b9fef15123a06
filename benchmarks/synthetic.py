"""Seeded generators of order lines. Each returns a frame with the columns basket and item."""

import numpy as np
import polars as pl
from numpy.typing import NDArray


def zipf(rng: np.random.Generator, items: int, draws: int, skew: float) -> NDArray[np.int64]:
    """Draw item numbers whose popularity falls with a power of their rank."""
    weights = np.cumsum(1 / (np.arange(items) + 10.0) ** skew)
    return np.searchsorted(weights, rng.random(draws) * weights[-1])


def shop(baskets: int, items: int = 20_000, *, seed: int = 1, first: int = 0) -> pl.DataFrame:
    """About ten lines a basket: seven loose items, and most of one of 500 planted patterns."""
    patterns = np.random.default_rng(seed).integers(0, items, (500, 6))
    rng = np.random.default_rng([seed, first])
    keys = np.arange(first, first + baskets)
    loose = np.repeat(keys, rng.poisson(6, baskets) + 1)
    chosen = zipf(rng, len(patterns), baskets, 0.7)
    kept = (np.arange(6) < 2 + chosen[:, None] % 5) & (rng.random((baskets, 6)) < 0.8)
    lines = pl.DataFrame(
        {
            "basket": np.concatenate([loose, keys[kept.nonzero()[0]]]),
            "item": np.concatenate([zipf(rng, items, len(loose), 0.9), patterns[chosen][kept]]),
        }
    )
    return lines.unique().sort("basket", "item")


def large_shop(baskets: int, part: int = 2_000_000) -> pl.DataFrame:
    """The same shop, made in parts to spare memory."""
    return pl.concat(shop(min(part, baskets), first=first) for first in range(0, baskets, part))


def planted(baskets: int = 2_000_000, items: int = 20_000, patterns: int = 2_000) -> pl.DataFrame:
    """Baskets of a few overlapping patterns each, with a quarter of their items dropped, in the
    manner of IBM's Quest generator. Nearly every line has a frequent item, which is named by text.
    """
    rng = np.random.default_rng(8)
    numbers = np.arange(patterns)
    owners = np.repeat(numbers, rng.poisson(4, patterns).clip(1))
    members = pl.DataFrame({"pattern": owners, "item": zipf(rng, items, len(owners), 0.9)})
    keys = np.repeat(np.arange(baskets), rng.poisson(10 / 3, baskets).clip(1))
    drawn = rng.choice(numbers, len(keys), p=rng.dirichlet(np.ones(patterns)))
    lines = pl.DataFrame({"basket": keys, "pattern": drawn}).join(
        members, on="pattern", maintain_order="left_right"
    )
    lines = lines.filter(rng.random(len(lines)) < 0.75).select("basket", "item")
    return lines.unique(maintain_order=True).with_columns(item=pl.format("SKU-{}", "item"))


def survey(rows: int = 1_000_000, columns: int = 20, values: int = 5) -> pl.DataFrame:
    """A categorical table as lines. Eight hidden kinds of row make the columns correlate."""
    rng = np.random.default_rng(2)
    typical = rng.integers(0, values, (8, columns))[zipf(rng, 8, rows, 3)]
    random = rng.integers(0, values, (rows, columns))
    cells = np.where(rng.random((rows, columns)) < 0.6, typical, random)
    items = cells + np.arange(columns) * values
    return pl.DataFrame({"basket": np.repeat(np.arange(rows), columns), "item": items.ravel()})


def clickstream(sessions: int = 1_000_000, pages: int = 100_000) -> pl.DataFrame:
    """Sessions of skewed length that enter at a popular page and stray to its neighbours."""
    rng = np.random.default_rng(3)
    lengths = np.minimum(rng.geometric(1 / 6, sessions), 200)
    basket = np.repeat(np.arange(sessions), lengths)
    near = (zipf(rng, pages, sessions, 1.0)[basket] + rng.geometric(0.25, len(basket))) % pages
    anywhere = zipf(rng, pages, len(basket), 1.1)
    item = np.where(rng.random(len(basket)) < 0.6, near, anywhere)
    return pl.DataFrame({"basket": basket, "item": item}).unique().sort("basket", "item")


def wholesale() -> pl.DataFrame:
    """Small baskets, and twenty with 4,000 items each."""
    rng = np.random.default_rng(4)
    item = np.concatenate([rng.choice(20_000, 4_000, replace=False) for _ in range(20)])
    huge = pl.DataFrame({"basket": np.repeat(-1 - np.arange(20), 4_000), "item": item})
    return pl.concat([shop(300_000, seed=4), huge])


def shuffled() -> pl.DataFrame:
    """Lines in no order, a third of them twice."""
    lines = shop(500_000, seed=5)
    repeats = lines.sample(fraction=1 / 3, seed=5)
    return pl.concat([lines, repeats]).sample(fraction=1, shuffle=True, seed=5)


def long_keys() -> pl.DataFrame:
    """Basket keys as long as a UUID, and product descriptions as items."""
    return shop(500_000, seed=6).select(
        basket=pl.format("order-2026-{}", pl.col("basket").cast(str).str.zfill(25)),
        item=pl.format("Household and garden / own brand / article number {}", "item"),
    )

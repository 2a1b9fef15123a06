-- 2,000 made-up orders, in place of a source that a loader fills. Any product is in one order in
-- ten by chance, and on top of that:
--   pasta comes with tomato sauce and parmesan, coffee with milk, and at weekends beer with crisps.
-- Grain: one row per order and product.
with
products (product, follows, weekends_only) as (
    values
        ('apples', null, false),
        ('beer', null, false),
        ('bread', null, false),
        ('coffee', null, false),
        ('crisps', 'beer', true),
        ('eggs', null, false),
        ('milk', 'coffee', false),
        ('parmesan', 'pasta', false),
        ('pasta', null, false),
        ('tomato sauce', 'pasta', false)
),

orders as (
    select order_id, order_id % 7 >= 5 as is_weekend
    from range(1, 2001) as numbers (order_id)
),

-- MD5 stands in for dice, so that every run gives the same rows.
rolls as (
    select
        *,
        md5_number(order_id || product) % 100 as own_roll,
        md5_number(order_id || follows) % 100 as leader_roll
    from orders
    cross join products
)

select order_id, is_weekend, product
from rolls
where own_roll < 10 or (leader_roll < 10 and own_roll < 80 and (is_weekend or not weekends_only))

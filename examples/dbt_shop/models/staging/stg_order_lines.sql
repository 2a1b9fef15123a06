-- Grain: one row per order and product.
select order_lines.order_id, order_lines.is_weekend, order_lines.product, products.price as amount
from {{ ref('order_lines') }} as order_lines
left join {{ ref('stg_products') }} as products on products.product = order_lines.product

-- Grain: one row per product.
select product, name as product_name, category, price
from {{ ref('products') }}

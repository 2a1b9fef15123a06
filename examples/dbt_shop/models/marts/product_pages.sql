-- What the shop shows under "Often bought with".
-- Grain: one row per product and place on its page.
select
    companions.item as product,
    companions.rank as place,
    companions.also_bought as shown_product,
    companions.also_bought_label as shown_name,
    products.price as shown_price
from {{ ref('assoc_also_bought') }} as companions
inner join {{ ref('stg_products') }} as products on products.product = companions.also_bought

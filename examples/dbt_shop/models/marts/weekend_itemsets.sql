with weekend_lines as (
    select * from {{ ref('stg_order_lines') }} where is_weekend
)

{{ assoc.itemsets('weekend_lines', basket='order_id', item='product', min_support=0.02) }}

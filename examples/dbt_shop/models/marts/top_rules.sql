with best as (
    select * from {{ ref('assoc_rules') }} order by lift desc, rule_text limit 5
)

select rule_text, basket_count, round(confidence, 2) as confidence, round(lift, 1) as lift
from best

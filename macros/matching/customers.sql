{# Count the customers behind each itemset of a search.
   Result: a table of (itemset_id as in the levels, customer_count).

   Each customer has a seat, and their first, second and later baskets take that seat in a first,
   second and later layer of bits. An OR over the layers then leaves one bit per customer. #}
{% macro customer_counts_stage() %}
    {{ return({
        "start": assoc.find_basket_customers,
        "arguments": {"search": "A search of lines that have customers."},
        "state": dict(assoc.placed_bitmap_state(), layers="The most baskets of one customer."),
    }) }}
{% endmacro %}


{% macro find_basket_customers(stage) %}
    {% set lines, owners = stage.search.lines, assoc.work_table(stage, "owners") %}
    {% set key = assoc.basket_key(lines) %}
    {% set shared %}
    select {{ key }}
    from {{ owners }}
    group by {{ key }}
    having count(*) > 1
    order by {{ key }}
    limit 1
    {% endset %}
    {{ return(assoc.continue_with(assoc.count_customers,
        assoc.create_steps(stage, "owners", assoc.basket_owners(lines)) + [
            assoc.read_step("shared", shared),
            assoc.read_step("layers", "select max(visits) as layers from " ~ owners),
        ]
    )) }}
{% endmacro %}


{# A basket has the customer that any of its rows names. Without one it is a customer of its own.
   Output: the basket key, the customer key, visits (the customer's baskets), layer (from 0).
   Grain:  one row per basket and customer. #}
{% macro basket_owners(lines) %}
{% set key, customer = assoc.basket_key(lines), assoc.customer_key(lines) %}
select
    {{ key }},
    {{ customer }},
    case when customer_1 is null then 1 else count(*) over (partition by {{ customer }}) end
        as visits,
    case
        when customer_1 is null then 0
        else row_number() over (partition by {{ customer }} order by {{ key }}) - 1
    end as layer
from (
    select named.*, count(customer_1) over (partition by {{ key }}) as names
    from (select distinct {{ key }}, {{ customer }} from {{ lines.customers }} as owned) as named
) as owners
where customer_1 is not null or names = 0
{% endmacro %}


{% macro count_customers(stage, answers) %}
    {% for row in answers.shared %}
        {{ return(assoc.refuse(
            "The basket " ~ row.values() | join(", ") ~ " has several customers; if they reuse"
            ~ " basket numbers, name the customer's column in `basket` too."
        )) }}
    {% endfor %}
    {% do stage.update({"layers": answers.layers[0].layers}) %}
    {# The last layers hold few customers, so wide rows would be mostly empty. #}
    {% do assoc.choose_block_width(stage, 4) %}
    {% set selects = [] %}
    {% for level in stage.search.levels %}
        {% do selects.append(assoc.customers_of_level(stage, level)) %}
    {% endfor %}
    {{ return(assoc.finish_with(assoc.work_table(stage, "counts"),
        assoc.placed_bitmap_steps(stage, assoc.seated_baskets(stage))
        + assoc.as_written(assoc.create_steps(stage, "counts", selects | join(" union all ")))
    )) }}
{% endmacro %}


{# Those with the most baskets sit first, which keeps each layer's bits together.
   Output: the basket key, position.
   Grain:  one row per basket. #}
{% macro seated_baskets(stage) %}
{% set lines, width = stage.search.lines, 63 * stage.words %}
select
    {{ assoc.basket_key(lines) }},
    ({{ assoc.int_divide("seat", width) }} * {{ stage.layers }} + layer) * {{ width }}
        + {{ assoc.modulo("seat", width) }} as position
from (
    select
        owners.*,
        cast(dense_rank() over (order by visits desc, {{ assoc.customer_key(lines) }},
            {{ assoc.numbered(
                "case when customer_1 is null then basket_# end", assoc.key_size(lines)
            ) }}
        ) as bigint) - 1 as seat
    from {{ assoc.work_table(stage, "owners") }} as owners
) as seated
{% endmacro %}


{# Output: itemset_id, customer_count.
   Grain:  one row per itemset of the level. #}
{% macro customers_of_level(stage, level) %}
select itemset_id, {{ assoc.basket_count_of(stage.words, "word_#", 1) }} as customer_count
from (
    select itemset_id, {{ assoc.numbered(assoc.bit_or_agg("word_#") ~ " as word_#", stage.words) }}
    from ({{ assoc.derived_bitmaps(stage, level.table, level.size) }}) as bitmaps
    group by itemset_id, {{ assoc.int_divide("block", stage.layers) }}
) as seats
group by itemset_id
{% endmacro %}

{# Find each basket's customer.
   Result: {table, most_visits}: a table of basket_owners, and the most baskets of one customer. #}
{% macro owners_stage() %}
    {{ return({"start": assoc.list_owners, "arguments": {"lines": "Lines with customers."}}) }}
{% endmacro %}


{% macro list_owners(stage) %}
    {% set key, owners = assoc.basket_key(stage.lines), assoc.work_table(stage, "owners") %}
    {% set shared %}
    select {{ key }}
    from {{ owners }}
    group by {{ key }}
    having count(*) > 1
    order by {{ key }}
    limit 1
    {% endset %}
    {{ return(assoc.continue_with(assoc.check_owners,
        assoc.create_steps(stage, "owners", assoc.basket_owners(stage.lines)) + [
            assoc.read_step("shared", shared),
            assoc.read_step("most", "select max(visits) as visits from " ~ owners),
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


{% macro check_owners(stage, answers) %}
    {% for row in answers.shared %}
        {{ return(assoc.refuse(
            "The basket " ~ row.values() | join(", ") ~ " has several customers; if they reuse"
            ~ " basket numbers, name the customer's column in `basket` too."
        )) }}
    {% endfor %}
    {{ return(assoc.finish_with(
        {"table": assoc.work_table(stage, "owners"), "most_visits": answers.most[0].visits or 1}
    )) }}
{% endmacro %}


{# Input:  lines, and a table of basket_owners.
   Output: the basket key, customer (a number), visit (a number that no other basket has).
   Grain:  one row per basket of the lines that has a customer. #}
{% macro owned_baskets(lines, owners) %}
select
    {{ assoc.basket_key(lines, "owners.") }},
    cast(dense_rank() over (order by {{ assoc.customer_key(lines) }}) as bigint) as customer,
    cast(row_number() over (order by {{ assoc.customer_key(lines) }}, layer) as bigint) as visit
from {{ owners }} as owners
inner join (select distinct {{ assoc.basket_key(lines) }} from {{ lines.baskets }} as all_keys)
    as baskets on {{ assoc.same_basket(lines, "baskets", "owners") }}
where customer_1 is not null
{% endmacro %}

{# Lines are the one form in which every later stage takes baskets. They are a mapping:

   relation         basket_1 ... basket_n (the basket key), item, and the extra columns. No key or
                    item is missing. It has a row per basket and item, but repeats may be there.
   extra_columns    The names of the relation's other columns.
   segment_columns  The source's columns that lead the key (see columns.sql).
   basket_columns   Those that follow. Without any, the row's number is the rest of the key.
   customer_columns Those that identify a basket's customer, if any.
   item_counts      A relation of (item, line_count). Items that it lacks are not mined.
   all_item_counts  None, or item_counts as they were before any item was left out.
   baskets          A relation with the key of every basket, even an empty one, and with repeats.
   customers        None, or a relation of the key and customer_1 ... customer_n, which are null
                    where a row names no customer. It may have repeats, and other baskets too.
   times            None, or the same with time_value in place of the customer.
   money            None, or what money.sql says of the extra column `amount`.
   products         None, or what transforms/products.sql knows of the items.
   basket_count     The number of baskets, or none if they have not been counted.
   line_count       The number of lines that were read, and
   item_count       the number of their distinct items.
   is_dry_run       Whether there are no rows on purpose (see source.sql).
   segments         None, unless transforms/segments.sql has been applied.
   cells            None, unless each basket is a row of a table (see shapes/table.sql).

   A transform gives other lines. It selects passed_columns, and so keeps the extra ones. #}
{% macro new_lines(roles, relation, item_counts, totals) %}
    {{ return({
        "relation": relation,
        "extra_columns": ["amount"] if roles.value_column else [],
        "segment_columns": roles.segment_columns,
        "basket_columns": roles.basket_columns,
        "item_counts": item_counts,
        "all_item_counts": none,
        "baskets": relation,
        "customer_columns": roles.customer_columns,
        "customers": none,
        "times": none,
        "money": none,
        "products": none,
        "basket_count": none,
        "line_count": totals.line_count,
        "item_count": totals.item_count,
        "is_dry_run": false,
        "segments": none,
        "cells": none,
    }) }}
{% endmacro %}


{# Every column of the lines but the item, for a select list. #}
{% macro passed_columns(lines, prefix="") %}
    {{ return(prefix ~ (assoc.key_names(lines) + lines.extra_columns) | join(", " ~ prefix)) }}
{% endmacro %}


{# The macros for keys take lines, or anything else that has their two lists of columns. #}
{% macro key_size(lines) %}
    {{ return(lines.segment_columns | length + (lines.basket_columns | length or 1)) }}
{% endmacro %}


{% macro key_names(lines) %}
    {{ return(assoc.basket_key(lines).split(", ")) }}
{% endmacro %}


{# The basket key's columns, as a select or group by list. #}
{% macro basket_key(lines, prefix="") %}
    {{ return(assoc.numbered(prefix ~ "basket_#", assoc.key_size(lines))) }}
{% endmacro %}


{# The join condition for two relations' rows to be of one basket. #}
{% macro same_basket(lines, left, right) %}
    {{ return(assoc.numbered(
        left ~ ".basket_# = " ~ right ~ ".basket_#", assoc.key_size(lines), " and "
    )) }}
{% endmacro %}


{# The basket key, the customer, the time and has_basket of a source row, for a select list. #}
{% macro key_cells(lines) -%}
    {% for column in lines.segment_columns + lines.basket_columns %}
    {{ assoc.cell_value(column) }} as basket_{{ loop.index }},
    {% endfor %}
    {% for column in lines.customer_columns %}
    case when not {{ assoc.any_missing(lines.customer_columns) }}
        then {{ assoc.cell_value(column) }} end as customer_{{ loop.index }},
    {% endfor %}
    {% if lines.time_column %}
    {{ assoc.or_null(lines.time_column, assoc.cell_value(lines.time_column)) }} as time_value,
    {% endif %}
    not {{ assoc.any_missing(lines.segment_columns + lines.basket_columns) }} as has_basket
{%- endmacro %}


{# The key under the source's names, or row_number where it has none, for a select list. #}
{% macro named_key(lines, relation) -%}
    {% for column in lines.segment_columns + (lines.basket_columns or [{"name": "row_number"}]) %}
    {{ "," if not loop.first }} {{ relation }}.basket_{{ loop.index }}
        as {{ assoc.quote_name(column.name) }}
    {% endfor %}
{%- endmacro %}


{% macro customer_key(lines) %}
    {{ return(assoc.numbered("customer_#", lines.customer_columns | length)) }}
{% endmacro %}


{# The same lines under another key.
   Input: a select list that makes the new key from the old, and a join that it may need. #}
{% macro with_other_key(lines, key, join="") %}
    {% set changed = dict(lines, cells=none) %}
    {% for field, columns in {
        "relation": ["item"] + lines.extra_columns,
        "baskets": [],
        "customers": [assoc.customer_key(lines)],
        "times": ["time_value"],
    }.items() if lines[field] %}
        {% do changed.update({field: "(select " ~ ([key] + columns) | join(", ") ~ " from "
            ~ lines[field] ~ " as keyed " ~ join ~ ")"
        }) %}
    {% endfor %}
    {{ return(changed) }}
{% endmacro %}


{% macro key_text(lines) %}
    {{ return(assoc.numbered(assoc.as_text("basket_#"), assoc.key_size(lines), " || '|' || ")) }}
{% endmacro %}


{# Output: basket_count.
   Grain:  one row. #}
{% macro count_baskets(lines, condition=none) %}
select count(*) as basket_count
from (
    select distinct {{ assoc.basket_key(lines) }}
    from {{ lines.relation }} as usable
    {{ "where " ~ condition if condition }}
) as baskets
{% endmacro %}


{# A step that counts the baskets, unless their number is known. Give the answers to counted. #}
{% macro basket_count_steps(lines) %}
    {{ return(
        [] if lines.basket_count else [assoc.read_step("baskets", assoc.count_baskets(lines))]
    ) }}
{% endmacro %}


{% macro counted(lines, answers) %}
    {{ return(dict(lines, basket_count=
        1 if lines.is_dry_run else lines.basket_count or answers.baskets[0].basket_count
    )) }}
{% endmacro %}


{# Output: the `grouping` columns, basket_count.
   Grain:  one row per item, or whatever else `grouping` says. #}
{% macro exact_item_counts(lines, grouping="item") %}
select {{ grouping }}, count(*) as basket_count
from ({{ assoc.basket_items(lines) }}) as basket_items
group by {{ grouping }}
{% endmacro %}


{# Output: the basket key, item.
   Grain:  one row per basket and item that is mined. #}
{% macro basket_items(lines) %}
select distinct {{ assoc.basket_key(lines) }}, item
from {{ lines.relation }} as usable
where item in (select item from {{ lines.item_counts }} as all_items)
{% endmacro %}


{# Output: item.
   Grain:  one row for each of the items with the most lines. #}
{% macro commonest_by_lines(lines, count) %}
select item from (
    select item from {{ lines.item_counts }} as all_items
    order by line_count desc, item
    limit {{ count }}
) as commonest
{% endmacro %}

{# Read the products: a second table, with a row per item.
   Result: {table, levels, columns}. The table has (product_key, product_label, product_group,
           level_1 ... level_n), all as text, with a row per key. The group is the column of
           `across` or `within`. Each of the levels is {name, is_item}, and `columns` has the
           settings as the products spell their columns. #}
{% macro listing_stage() %}
    {{ return({
        "start": assoc.describe_products,
        "arguments": {
            "products": "{relation, name}.",
            "settings": "The settings that name its columns.",
            "item_name": "The name of the source's item column, or none.",
        },
        "state": {"listing": "The result."},
    }) }}
{% endmacro %}


{% macro describe_products(stage) %}
    {{ return(assoc.continue_with(
        assoc.match_product_columns, assoc.describe_steps(stage, stage.products.relation)
    )) }}
{% endmacro %}


{% macro match_product_columns(stage, answers) %}
    {% set columns = assoc.described_columns(answers.columns) %}
    {% set key_name = stage.settings.get("product_key") or stage.item_name or "item" %}
    {# A level may name the item as the source does. #}
    {% set levels = [] %}
    {% for name in assoc.wanted_names(columns, stage.settings.get("level")) %}
        {% set is_item = name | trim | lower == (stage.item_name or "item") | lower %}
        {% do levels.append(key_name if is_item else name) %}
    {% endfor %}
    {% set settings = dict(stage.settings, product_key=key_name, level=levels) %}
    {% set problem = assoc.name_problem(
        "The table of products", columns, settings, assoc.product_settings()
    ) %}
    {% if problem %}
        {{ return(assoc.refuse(problem)) }}
    {% endif %}
    {% set found = {} %}
    {% for name in assoc.product_settings() %}
        {% do found.update({name: assoc.found_columns(columns, settings.get(name))}) %}
    {% endfor %}
    {{ return(assoc.store_listing(stage, found)) }}
{% endmacro %}


{# Input: the list of columns that each setting names. #}
{% macro store_listing(stage, found) %}
    {% set table, levels, spelled = assoc.work_table(stage, "listing"), [], {} %}
    {% for column in found.level %}
        {% if column in found.level[:loop.index0] %}
            {{ return(assoc.refuse("`level` names " ~ column.name ~ " twice; give it once.")) }}
        {% endif %}
        {% do levels.append({"name": column.name, "is_item": column in found.product_key}) %}
    {% endfor %}
    {% for name, spec in assoc.product_settings().items() if found[name] %}
        {% set names = found[name] | map(attribute="name") | list %}
        {% do spelled.update({name: names if spec.kind == "columns" else names[0]}) %}
    {% endfor %}
    {% do stage.update({"listing": {"table": table, "levels": levels, "columns": spelled}}) %}
    {{ return(assoc.continue_with(assoc.check_product_keys,
        assoc.create_steps(stage, "listing", assoc.listed_products(stage.products.relation, found))
        + [assoc.read_step("repeated",
            "select product_key from " ~ table ~ " group by product_key having count(*) > 1"
            ~ " order by product_key limit 1"
        )]
    )) }}
{% endmacro %}


{% macro check_product_keys(stage, answers) %}
    {% for row in answers.repeated %}
        {{ return(assoc.refuse(
            "The products have several rows for " ~ stage.listing.columns.product_key ~ " \""
            ~ row.product_key ~ "\" that disagree; keep one row for each product."
        )) }}
    {% endfor %}
    {{ return(assoc.finish_with(stage.listing)) }}
{% endmacro %}


{# A cell of the products, spelled as an item would be, or null if it is missing. #}
{% macro product_text(column) -%}
    {% set text = assoc.plain_text(column) -%}
    {{ assoc.bytewise("(" ~ assoc.or_null(
        column, assoc.plain_unicode(text) if column.kind == "text" else text
    ) ~ ")") }}
{%- endmacro %}


{# Output: the columns of the stage's table.
   Grain:  one row per distinct row of the products, as far as the settings read it. #}
{% macro listed_products(relation, found) %}
{% set group = found.across + found.within %}
select distinct
    {{ assoc.product_text(found.product_key[0]) }} as product_key,
    nullif(trim(
        {{ assoc.text_literal("") }}
        {% for column in found.label %}
        || coalesce(' ' || {{ assoc.product_text(column) }}, '')
        {% endfor %}
    ), '') as product_label,
    {{ assoc.product_text(group[0]) if group else assoc.text_literal(none) }} as product_group
    {% for column in found.level %},
    {{ assoc.product_text(column) }} as level_{{ loop.index }}
    {% endfor %}
from {{ relation }} as source_rows
where not {{ assoc.is_missing(found.product_key[0]) }}
{% endmacro %}

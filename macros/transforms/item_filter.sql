{# Leave out the items that exclude_item names. Their baskets stay. #}
{% macro without_excluded_items(lines, settings) %}
    {{ return(lines if not settings.get("exclude_item") else dict(lines, item_counts=
        "(select * from " ~ lines.item_counts ~ " as all_items where not "
        ~ assoc.is_one_of("item", settings.exclude_item) ~ ")"
    )) }}
{% endmacro %}

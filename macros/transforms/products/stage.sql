{# Look up the items of an opened source in its products, and put them at their levels.
   Result: the opened source. Its lines gain `products`:

   name            The name of the products, for people.
   unlisted_count  The number of the source's items that they lack, or give no level.
   catalog         A table of item_catalog (see levels.sql).
   ancestors       With `level`, a table of ancestors_of.
   is_mixed        Whether there are several levels.
   pairing         "within" or "across" if every itemset's items must be so, or none. #}
{% macro products_stage() %}
    {{ return({
        "start": assoc.list_products,
        "arguments": {
            "opened": "The result of source_stage.",
            "products": "{relation, name}, or none.",
        },
        "state": {"listing": "The result of listing_stage."},
    }) }}
{% endmacro %}


{# Go on to then(stage, opened) with the source's products, if it has any. #}
{% macro call_products(stage, opened, then) %}
    {% set products = stage.source.get("products") %}
    {% for name in assoc.product_settings() if opened.settings.get(name) and not products %}
        {{ return(assoc.refuse(
            "The rules were mined with `level`, so their items come from a table of products; give"
            ~ " it as `products`." if name in opened.settings.get("adopted", [])
            else "`" ~ name ~ "` names a column of a table of products; give that as `products`."
        )) }}
    {% endfor %}
    {{ return(
        assoc.call_stage(assoc.products_stage, {"opened": opened, "products": products}, then)
        if products else then(stage, opened)
    ) }}
{% endmacro %}


{% macro list_products(stage) %}
    {% set item = stage.opened.reading.roles.item_column %}
    {{ return(assoc.call_stage(assoc.listing_stage, {
        "products": stage.products, "settings": stage.opened.settings,
        "item_name": item.name if item else none,
    }, assoc.place_items)) }}
{% endmacro %}


{% macro place_items(stage, listing) %}
    {% if listing.levels | length > 1 and stage.opened.settings.get("takes_one_level") %}
        {{ return(assoc.refuse("Only mine and compare can mix levels; give one `level`.")) }}
    {% endif %}
    {% do stage.update({"listing": listing}) %}
    {% set sold = assoc.work_table(stage, "sold") %}
    {% set placed = assoc.work_table(stage, "placements") %}
    {% set totals %}
    select
        count(case when is_listed then 1 end) as listed_count,
        count(case when {{ assoc.is_unplaced(listing) }} then 1 end) as unlisted_count,
        min(item_text) as item_text,
        (select min(product_key) from {{ listing.table }}) as product_key,
        (select count(*) from {{ assoc.work_table(stage, "catalog") }}) as item_count,
        (select sum(line_count) from {{ placed }}) as line_count
    from {{ sold }}
    {% endset %}
    {{ return(assoc.continue_with(assoc.finish_products,
        assoc.create_steps(stage, "sold", assoc.sold_products(stage.opened.lines, listing))
        + assoc.create_steps(
            stage, "placements", assoc.placements(sold, listing, stage.opened.settings)
        )
        + assoc.create_steps(stage, "catalog", assoc.item_catalog(placed))
        + (assoc.create_steps(stage, "ancestors", assoc.ancestors_of(placed))
            if listing.levels else [])
        + [assoc.read_step("totals", totals)]
    )) }}
{% endmacro %}


{% macro finish_products(stage, answers) %}
    {% set totals, opened, levels = answers.totals[0], stage.opened, stage.listing.levels %}
    {% if not (totals.listed_count or opened.lines.is_dry_run) %}
        {{ return(assoc.refuse(
            "The products have none of the source's items, such as \"" ~ totals.item_text ~ "\""
            ~ (", but keys such as \"" ~ totals.product_key ~ "\"" if totals.product_key else "")
            ~ "; check `product_key`."
        )) }}
    {% endif %}
    {% set settings = assoc.with_default_level_size(
        dict(opened.settings, **stage.listing.columns)
    ) %}
    {% set lines = dict(opened.lines, products={
        "name": stage.products.name,
        "unlisted_count": totals.unlisted_count,
        "catalog": assoc.work_table(stage, "catalog"),
        "ancestors": assoc.work_table(stage, "ancestors") if levels else none,
        "is_mixed": levels | length > 1,
        "pairing": assoc.pairing_of(settings),
    }) %}
    {% set listed = dict(opened, lines=lines, settings=settings) %}
    {{ return(
        assoc.finish_at_levels(stage, listed, totals) if levels else assoc.finish_with(listed)
    ) }}
{% endmacro %}


{# Larger sets of categories would use up the default budget, and crowd out the products. #}
{% macro with_default_level_size(settings) %}
    {% set is_open = "max_size" in settings.unset and assoc.has_budget(settings) %}
    {{ return(
        dict(settings, max_size=2) if is_open and (settings.get("level") or []) | length > 1
        else settings
    ) }}
{% endmacro %}


{# The lines are stored, since they are read many times and planners misjudge this join. #}
{% macro finish_at_levels(stage, opened, totals) %}
    {% set lines = opened.lines %}
    {% set placed %}
    select {{ assoc.passed_columns(lines, "usable.") }}, placements.item
    from {{ lines.relation }} as usable
    inner join {{ assoc.work_table(stage, "placements") }} as placements
        on placements.source_item = usable.item
    {% endset %}
    {{ return(assoc.finish_with(dict(
        opened,
        reading=dict(opened.reading, item_type="varchar"),
        lines=dict(
            lines,
            relation=assoc.work_table(stage, "lines"),
            item_counts="(select item, line_count from " ~ lines.products.catalog ~ ")",
            item_count=totals.item_count or 1,
            line_count=totals.line_count or 1,
        ),
    ), assoc.create_steps(stage, "lines", placed))) }}
{% endmacro %}

{# Questions about certain items. Every rule that answers one holds an anchor, so the search runs on
   the baskets that hold an anchor, and then recounts just its finds on all baskets. #}

{% macro anchors(settings) %}
    {{ return(
        settings.get("consequent_item") or settings.get("antecedent_item")
        or settings.get("include_item")
    ) }}
{% endmacro %}


{# True where an item, read as text, is one of these, however they write accents and spaces. #}
{% macro is_one_of(item, texts) -%}
    {{ assoc.bytewise(assoc.as_text(item)) }} in (
        {%- for text in texts -%}
            {{ ", " if not loop.first }}{{ assoc.quote_text(text) }}
            {{- ", " ~ assoc.plain_unicode(assoc.quote_text(text)) if not text.isascii() }}
        {%- endfor -%}
    )
{%- endmacro %}


{# Check the items that settings name, and leave out those to exclude. Result: none. #}
{% macro start_questions(run, answers) %}
    {% set named = assoc.named_items(run.settings) %}
    {% if not named %}
        {{ return(assoc.finish_with(run, none)) }}
    {% endif %}
    {% set text, likely, cells = assoc.as_text("item"), [], [] %}
    {% for name in named %}
        {% do likely.extend([name | lower, assoc.plain_name(name) | lower]) %}
        {% if not name.isascii() %}
            {% do cells.append(
                assoc.plain_unicode(assoc.quote_text(name)) ~ " as name_" ~ loop.index
            ) %}
        {% endif %}
    {% endfor %}
    {% set alike = assoc.read_step("alike",
        "select " ~ text ~ " as item_text from " ~ run.item_lines
        ~ " as all_items where line_count > 0 and (" ~ assoc.is_one_of("item", named)
        ~ " or " ~ assoc.is_one_of("lower(" ~ text ~ ")", likely) ~ ")"
    ) %}
    {{ return(assoc.continue_with(assoc.check_named_items,
        [alike] + ([assoc.read_step("composed", "select " ~ cells | join(", "))] if cells else [])
    )) }}
{% endmacro %}


{# Output: a mapping of each item that the settings name to a setting that names it. #}
{% macro named_items(settings) %}
    {% set named = {} %}
    {% for setting, spec in assoc.setting_catalog().items() if spec.kind == "items" %}
        {% for text in settings.get(setting) or [] %}
            {% do named.update({text: setting}) %}
        {% endfor %}
    {% endfor %}
    {{ return(named) }}
{% endmacro %}


{# The item among those found that a name means, or none. In text, 1.0 does not mean 1. #}
{% macro meant_item(run, name, found) %}
    {% if name in found %}
        {{ return(name) }}
    {% endif %}
    {% set is_text = assoc.type_kind(run.item_type) == "text" and run.settings.shape != "table" %}
    {% for item in found if assoc.plain_name(item) == assoc.plain_name(name)
        and (item | lower == name | lower or not is_text) %}
        {{ return(item) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# The settings take the source's spelling. An item to exclude may well be absent, unless it is
   there in other letter case. #}
{% macro check_named_items(run, answers) %}
    {% set found, meant = answers.alike | map(attribute="item_text") | list, {} %}
    {% set named, composed = assoc.named_items(run.settings), answers.get("composed", [{}])[0] %}
    {% for text, setting in named.items() %}
        {% set item = assoc.meant_item(run, composed.get("name_" ~ loop.index, text), found) %}
        {% set problem = "The source has no item \"" ~ text ~ "\" for `" ~ setting ~ "`" %}
        {% for alike in found if not item and alike | lower == text | lower %}
            {{ return(assoc.refuse(problem ~ "; it has \"" ~ alike ~ "\".")) }}
        {% endfor %}
        {% if not item and setting != "exclude_item" %}
            {{ return(assoc.refuse(problem ~ "; check its spelling.")) }}
        {% endif %}
        {% do meant.update({text: item or text}) %}
    {% endfor %}
    {% for setting, spec in assoc.setting_catalog().items()
        if spec.kind == "items" and run.settings.get(setting) %}
        {% set items = [] %}
        {% for text in run.settings[setting] %}
            {% do items.append(meant[text]) %}
        {% endfor %}
        {% do run.settings.update({setting: items}) %}
    {% endfor %}
    {% if run.settings.exclude_item %}
        {% do run.update({"item_lines":
            "(select * from " ~ run.item_lines ~ " as all_items where not "
            ~ assoc.is_one_of("item", run.settings.exclude_item) ~ ")"}) %}
    {% endif %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}


{# The minimum count is that of all baskets, so settle it before any is set aside. #}
{% macro start_anchored(run, answers) %}
    {% set steps = [] if run.basket_count
        else [assoc.read_step("baskets", assoc.count_baskets(run))] %}
    {% if not (run.support.get("min_count") or run.support.min_support) %}
        {% do steps.append(assoc.read_step("commonest",
            "select max(basket_count) as basket_count from ("
            ~ assoc.exact_item_counts(run) ~ ") as counts"
        )) %}
    {% endif %}
    {{ return(assoc.continue_with(assoc.search_anchored_baskets, steps)) }}
{% endmacro %}


{% macro search_anchored_baskets(run, answers) %}
    {% do run.update({"basket_count": run.basket_count or answers.baskets[0].basket_count}) %}
    {% set commonest = answers.commonest[0].basket_count or 0 if "commonest" in answers else none %}
    {% set count = assoc.min_count(run.support, run.basket_count, commonest) %}
    {% do run.update({
        "all_baskets": assoc.current_lines(run), "basket_count": none, "wanted": none
    }) %}
    {{ return(assoc.search_at(
        run, count, assoc.recount_anchored,
        steps=assoc.narrowing_steps(run, assoc.anchored_lines(run))
    )) }}
{% endmacro %}


{# Output: the lines of the baskets that hold an anchor. #}
{% macro anchored_lines(run) %}
select {{ assoc.basket_key(run, "usable.") }}, usable.item
from {{ run.lines }} as usable
inner join (
    select distinct {{ assoc.basket_key(run) }}
    from {{ run.lines }} as usable
    where item in (
        select item from {{ run.item_lines }} as all_items
        where {{ assoc.is_one_of(assoc.item_label(run), assoc.anchors(run.settings)) }}
    )
) as anchored on {{ assoc.same_basket(run, "anchored", "usable") }}
{% endmacro %}


{% macro recount_anchored(run, answers) %}
    {% set found = assoc.kept_table(run, "found", assoc.level_ids(run)) %}
    {% do run.update(run.all_baskets) %}
    {% do assoc.want(run, found.table) %}
    {{ return(assoc.search_at(run, run.min_count, assoc.finish_anchored, steps=found.steps)) }}
{% endmacro %}


{% macro finish_anchored(run, answers) %}
    {% do run.update(run.all_baskets, wanted=none) %}
    {{ return(assoc.finish_with(run, none)) }}
{% endmacro %}

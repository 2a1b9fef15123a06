{# Which columns of a table hold numbers or booleans, and the ranges to cut numbers into. #}

{# True for text that stands in for a missing number. It stays an item of its own. #}
{% macro is_placeholder(text) -%}
    lower({{ text }}) in ('na', 'n/a', 'nan', 'null', '?', '-')
{%- endmacro %}


{# Output: place, value_count, padded_count (values such as 007, which are codes), word_count and
           word (values that are no number, and one of them), boolean_count, capital_count
           (booleans such as True), and number_spelling's columns.
   Grain:  one row. #}
{% macro column_spelling(stage, place) %}
{% set number = assoc.number_pattern(".") ~ "|" ~ assoc.number_pattern(",") %}
{% set word = "case when not " ~ assoc.matches("spelled", number) ~ " then spelled end" %}
select
    {{ place }} as place,
    count(*) as value_count,
    count(case when {{ assoc.matches("spelled", "^0[0-9]") }} then 1 end) as padded_count,
    count({{ word }}) as word_count,
    min({{ word }}) as word,
    count(case when lower(spelled) in ('true', 'false') then 1 end) as boolean_count,
    count(case when lower(spelled) in ('true', 'false') and spelled <> lower(spelled) then 1 end)
        as capital_count,
    {{ assoc.number_spelling("spelled") }}
from (
    select {{ assoc.bytewise(assoc.as_text("cell_" ~ place)) }} as spelled
    from (
        select distinct cell_{{ place }} from {{ assoc.basket_rows(stage) }} as basket_rows
    ) as cells
) as spellings
where not {{ assoc.is_placeholder("spelled") }}
{% endmacro %}


{# Without `bins`, a column of a few numbers is taken for codes or ratings, and left as it is. #}
{% macro needs_ranges(stage, spelling) %}
    {% set column = stage.roles.item_columns[spelling.place - 1] %}
    {% set bins = assoc.bins_of(stage.settings, column) %}
    {% if bins == 0 %}
        {{ return(false) }}
    {% elif stage.settings.get("ranges") or "ranges" in column %}
        {{ return(column.get("ranges")) }}
    {% endif %}
    {{ return(spelling.value_count > (bins or 20) and not spelling.padded_count) }}
{% endmacro %}


{# The ranges between cut points, each as [low, high, label]. Its high end is the next one's. #}
{% macro ranges_between(cuts) %}
    {% set ranges = [] %}
    {% for high in cuts + [none] %}
        {% set low = ranges[-1][1] if ranges else none %}
        {% do ranges.append([low, high,
            "under " ~ assoc.item_name(high) if low is none
            else assoc.item_name(low)
                ~ (" or more" if high is none else " to under " ~ assoc.item_name(high))
        ]) %}
    {% endfor %}
    {{ return(ranges) }}
{% endmacro %}


{% macro choose_bins(stage, answers) %}
    {% set selects = [] %}
    {% do stage.update({"numbers": {}, "booleans": []}) %}
    {% for spelling in answers.get("spellings", [])
        if spelling.capital_count and spelling.boolean_count == spelling.value_count %}
        {% do stage.booleans.append(spelling.place) %}
    {% endfor %}
    {% for spelling in answers.get("spellings", []) if assoc.needs_ranges(stage, spelling) %}
        {% set column = stage.roles.item_columns[spelling.place - 1] %}
        {% set cell = "cell_" ~ spelling.place %}
        {% set reading = assoc.number_reading(stage.settings, column, spelling)
            if column.kind == "text" else none %}
        {% if reading and reading.problem and (reading.mark or column.get("must_be_numbers")) %}
            {{ return(assoc.refuse(reading.problem)) }}
        {% elif reading and spelling.word_count > 0
            and spelling.word_count < spelling.value_count / 10 %}
            {{ return(assoc.refuse(
                "The column " ~ column.name ~ " holds numbers, but also \"" ~ spelling.word ~ "\";"
                ~ " correct that, leave the column out of `columns`, or give `bins` 0."
            )) }}
        {% elif not reading or reading.mark %}
            {% set number = assoc.as_double(cell) if not reading else "case when not "
                ~ assoc.is_placeholder(cell) ~ " then "
                ~ assoc.text_as_number(cell, reading.mark) ~ " end" %}
            {% do stage.numbers.update({spelling.place: number}) %}
            {% if "ranges" not in column %}
                {% do selects.append(assoc.column_bins(
                    stage, spelling.place, number, assoc.bins_of(stage.settings, column) or 5
                )) %}
            {% endif %}
        {% endif %}
    {% endfor %}
    {{ return(assoc.continue_with(
        assoc.name_table_items,
        [assoc.read_step("bins", selects | join(" union all "))] if selects else []
    )) }}
{% endmacro %}


{# Equal numbers stay together, so a common one can leave fewer ranges than were asked for.
   Output: place, low, high.
   Grain:  one row per range. #}
{% macro column_bins(stage, place, number, count) %}
select {{ place }} as place, min(amount) as low, max(amount) as high
from (
    select
        amount,
        cast(sum(row_count) over (order by amount rows unbounded preceding) - row_count as bigint)
            as rows_below,
        cast(sum(row_count) over () as bigint) as all_rows
    from (
        select {{ number }} as amount, count(*) as row_count
        from {{ assoc.basket_rows(stage) }} as basket_rows
        group by 1
    ) as amounts
    where amount is not null
) as ranked
group by {{ assoc.int_divide("rows_below * " ~ count, "all_rows") }}
{% endmacro %}


{# A number's range, such as 17..28. Both ends are in the range, and in the data that was mined.
   A number outside all that was mined stands for itself. #}
{% macro binned(column, number, ranges, otherwise) -%}
    {% set is_cut = ranges[0] | length > 2 -%}
    case
        {% for low, high, label in (ranges if is_cut else []) %}
        when {{ number }} {{ ">=" if high is none else "<" }}
            {{ assoc.double_literal(low if high is none else high) }}
            then {{ assoc.quote_text(label) }}
        {% endfor %}
        {% if "ranges" in column and not is_cut %}
        when {{ number }} < {{ assoc.double_literal(ranges[0][0]) }} then {{ otherwise }}
        {% endif %}
        {% for low, high in ([] if is_cut else ranges) %}
        when {{ number }} <= {{ assoc.double_literal(high) }} then {{ assoc.quote_text(
            low ~ (".." ~ high if high != low else "")
        ) }}
        {% endfor %}
        else {{ otherwise }}
    end
{%- endmacro %}

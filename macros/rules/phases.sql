{# From itemsets to the query for their rules. run.itemsets names the itemsets table. #}

{% macro start_rules(run, answers) %}
    {{ return(assoc.continue_with(assoc.plan_rules, [assoc.read_step("sizes",
        "select set_size, count(*) as itemsets from " ~ run.itemsets
        ~ " group by set_size order by set_size"
    )])) }}
{% endmacro %}


{% macro plan_rules(run, answers) %}
    {% set splits = namespace(count=0, fitting_size=1, largest_size=1) %}
    {% for row in answers.sizes %}
        {% set size = row.set_size | int %}
        {% set splits.count = splits.count + row.itemsets | int * assoc.split_count(run.settings, size) %}
        {% set splits.largest_size = size %}
        {% if splits.count <= run.settings.max_splits %}
            {% set splits.fitting_size = size %}
        {% endif %}
    {% endfor %}

    {% if splits.count > run.settings.max_splits %}
        {{ return(assoc.refuse(
            "The itemsets split into " ~ assoc.thousands(splits.count) ~ " candidate rules, over the"
            ~ " limit of " ~ assoc.thousands(run.settings.max_splits) ~ "; set `max_size` to "
            ~ splits.fitting_size ~ ", lower `max_consequent_size`, or raise `max_splits`."
        )) }}
    {% endif %}
    {{ return(assoc.finish_with(assoc.rules_of(run.itemsets, run.settings, splits.largest_size))) }}
{% endmacro %}


{# The most ways in which an itemset of this size is tried as a rule. #}
{% macro split_count(settings, size) %}
    {% set ways = [] %}
    {% for consequent_size in range(1, size)[:settings.max_consequent_size] %}
        {% do ways.append(assoc.choose(size, consequent_size)) %}
    {% endfor %}
    {{ return(ways | sum) }}
{% endmacro %}

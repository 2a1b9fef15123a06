{# Which results a table belongs to. Overwriting replaces only those of the same kind and name. #}

{# Each kind of results, by the command that makes it: the tables that give it away, and its others.
   Scores come last, since other kinds have rules too. #}
{% macro result_kinds() %}
    {{ return([
        ["sequences", ["sequences"], ["sequence_rules", "sequence_findings", "sequence_summary"]],
        ["outliers", ["outliers", "exceptions"], ["outlier_summary"]],
        ["recommend", ["recommendations"], ["recommendation_summary"]],
        ["also-bought", ["also_bought"], ["companion_summary"]],
        ["evaluate", ["evaluation"], ["evaluation_summary"]],
        ["substitutes", ["substitutes"], ["substitute_summary"]],
        ["compare", ["comparison"], ["comparison_summary"]],
        ["mine", ["itemsets", "itemset_items"],
            ["rules", "summary"] + assoc.optional_tables(["summary"])],
        ["evidence", ["baskets"], ["summary"]],
        ["score", ["rules"], ["summary"]],
    ]) }}
{% endmacro %}


{# The kind of the results that have these tables, or none. #}
{% macro result_kind(tables) %}
    {% for kind, telling, _ in assoc.result_kinds() if telling | select("in", tables) | list %}
        {{ return(kind) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}


{# Input:  the comment of each table of a schema, by its name.
   Output: {kind, prefix} by name, for those of our tables whose results can be told. #}
{% macro table_owners(comments) %}
    {% set owners, ours = {}, [] %}
    {% for table, comment in comments.items() if comment == assoc.our_mark() %}
        {% do ours.append(table) %}
    {% endfor %}
    {% for kind, telling, others in assoc.result_kinds() %}
        {% for name in telling %}
            {% for table in ours if ("_" ~ table).endswith("_" ~ name)
                and not ("_" ~ table).endswith("_standard_" ~ name) %}
                {% set prefix = table[:table | length - name | length] %}
                {% set is_owned = table in owners %}
                {% for own in telling + others if prefix ~ own in ours and not is_owned %}
                    {% do owners.setdefault(prefix ~ own, {"kind": kind, "prefix": prefix}) %}
                {% endfor %}
            {% endfor %}
        {% endfor %}
    {% endfor %}
    {{ return(owners) }}
{% endmacro %}


{% macro other_results_message(location, table, kind) %}
    {{ return(
        "In " ~ location ~ ", " ~ table ~ " belongs to results of " ~ (kind or "another kind")
        ~ ", which these cannot replace; choose another `name`, or write them elsewhere."
    ) }}
{% endmacro %}

{# The body of a model that scores the rows of a ref or source, by its own rules or a rules model.
   Output: the outliers table.
   Grain:  one row per source row. #}
{% macro outliers(source, rules=none) %}
    {% if rules %}
        {% do assoc.check_nothing_to_mine(kwargs) %}
    {% endif %}
    {{ return(assoc.iterative_model(
        "outliers", source, assoc.resolve_settings(kwargs, ["outliers"]),
        {"rules": rules} if rules else {},
    )) }}
{% endmacro %}


{# The body of a model that has the exceptions of an outliers model, which lie beside that.
   Output: the exceptions table.
   Grain:  one row per source row and rule that it breaks. #}
{% macro exceptions_of(outliers) %}
    {{ return("select * from " ~ assoc.side_table(outliers, "exceptions")) }}
{% endmacro %}

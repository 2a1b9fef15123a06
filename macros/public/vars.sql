{# How the packaged models read their settings: the dbt var of a setting is assoc_<name>. #}

{% macro settings_from_vars(groups) %}
    {% set given = {} %}
    {% for name in assoc.settings_of(groups) %}
        {% do given.update({name: var("assoc_" ~ name, none)}) %}
    {% endfor %}
    {{ return(given) }}
{% endmacro %}


{# The relation that a var names, or none: a model or seed, or a dbt source as "source.table" or
   [source, table]. #}
{% macro source_from_vars(var_name="assoc_source") %}
    {% set name = var(var_name, none) %}
    {% if name in (none, "") %}
        {{ return(none) }}
    {% endif %}
    {% set parts = name.split(".") if name is string else name %}
    {% if parts is not sequence or parts is mapping or parts | length not in (1, 2) %}
        {{ assoc.fail(
            var_name ~ " must name a model or seed, or a source as source_name.table_name,"
            ~ " but is " ~ name ~ "."
        ) }}
    {% endif %}
    {% if parts | length == 2 %}
        {{ return(source(parts[0], parts[1])) }}
    {% endif %}
    {# dbt warns when a package refers to the user's project without naming it. #}
    {{ return(ref(var("assoc_source_package", project_name), parts[0])) }}
{% endmacro %}


{# Enable the calling model only if the vars ask for it, and say whether they do. dbt_project.yml
   cannot do this, since it does not see the vars of the project that installs the package.
   assoc_time asks for sequences, and without assoc_basket for nothing else. #}
{% macro enable_by_vars(is_wanted=true, for_sequences=false) %}
    {% set has_time = var("assoc_time", none) not in (none, "") %}
    {% set fits = has_time if for_sequences
        else not has_time or var("assoc_basket", none) is not none %}
    {% set enabled = is_wanted and fits and var("assoc_source", none) not in (none, "") %}
    {% do config(enabled=enabled) %}
    {{ return(enabled) }}
{% endmacro %}

{# Under `dbt run --empty`, a ref stands for a subquery without rows, and models must still get
   their columns. #}

{% macro is_dry_run() %}
    {{ return(execute and invocation_args_dict.get("empty", false)) }}
{% endmacro %}


{# The query of a model, which in a dry run gives no rows. #}
{% macro model_query(select) %}
    {{ return(
        "select * from (" ~ select ~ ") as dry_run where 1 = 0" if assoc.is_dry_run() else select
    ) }}
{% endmacro %}

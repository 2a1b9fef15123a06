{% if assoc.enable_by_vars() %}
{% set settings = assoc.settings_from_vars(["findings"]) %}
{# The var ranks assoc_also_bought, and its other measures would make poor findings. #}
{% if settings.rank_by != "excess_value" %}
    {% do settings.update({"rank_by": none}) %}
{% endif %}
{{ assoc.findings(ref("assoc", "assoc_rules"), **settings) }}
{% endif %}

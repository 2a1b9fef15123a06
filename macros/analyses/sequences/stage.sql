{# Mine the sequences of a source, which is read as baskets whose key is a customer and a time. Its
   tables are sequences and run. #}
{% macro sequences_stage() %}
    {{ return(assoc.analysis_stage(assoc.open_for_sequences, {
        "visits": "The result of visits_stage.",
        "search": "The result of sequence_search_stage.",
    })) }}
{% endmacro %}


{% macro open_for_sequences(stage) %}
    {% for name in ("customer", "time") if not stage.settings[name] %}
        {{ return(assoc.refuse("Name the " ~ name ~ " column with `" ~ name ~ "`.")) }}
    {% endfor %}
    {% if stage.settings.layout == "mlxtend" %}
        {{ return(assoc.refuse("mlxtend has no sequences; give `layout` sas or standard.")) }}
    {% endif %}
    {% do stage.update({
        "settings": dict(assoc.with_default_sequence_size(stage.settings), takes_one_level=true)
    }) %}
    {{ return(assoc.open_source(stage, assoc.gather_visits)) }}
{% endmacro %}


{% macro gather_visits(stage, opened) %}
    {% do stage.update({"opened": opened}) %}
    {{ return(assoc.call_stage(assoc.visits_stage, opened, assoc.search_visits)) }}
{% endmacro %}


{% macro search_visits(stage, visits) %}
    {% do stage.update({"visits": visits}) %}
    {{ return(assoc.call_stage(assoc.sequence_search_stage, {
        "lines": stage.opened.lines, "visits": visits, "settings": stage.settings
    }, assoc.check_sequences)) }}
{% endmacro %}


{% macro check_sequences(stage, search) %}
    {% do stage.update({"search": search}) %}
    {% set counts %}
    select count(distinct sequence_id) as id_count, max(element_count) as longest
    from ({{ assoc.all_sequences(search, stage.visits) }}) as all_sequences
    {% endset %}
    {{ return(assoc.continue_with(assoc.look_for_steps, [assoc.read_step("ids", counts)])) }}
{% endmacro %}


{% macro look_for_steps(stage, answers) %}
    {% if answers.ids[0].id_count != assoc.total(stage.search.levels, "itemsets") %}
        {{ return(assoc.refuse(assoc.collision_message("sequences"))) }}
    {% elif (answers.ids[0].longest or 0) > 1 %}
        {{ return(assoc.finish_sequences(stage, none)) }}
    {% endif %}
    {{ return(assoc.continue_with(assoc.advise_on_sequences, [
        assoc.read_step("commonest", assoc.commonest_step(stage.opened.lines, stage.visits))
    ])) }}
{% endmacro %}


{% macro advise_on_sequences(stage, answers) %}
    {{ return(assoc.finish_sequences(
        stage, assoc.step_advice(stage, answers.commonest[0].customer_count)
    )) }}
{% endmacro %}


{% macro finish_sequences(stage, advice) %}
    {{ return(assoc.finish_with({"tables": {
        "sequences": assoc.all_sequences(stage.search, stage.visits),
        "run": assoc.sequence_record(stage, advice),
    }})) }}
{% endmacro %}

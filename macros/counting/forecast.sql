{# A search that is heading for too many itemsets should not spend minutes to learn that. So before
   its first large level it follows a sample to the last size: some of the families, and some of the
   siblings in each. An itemset comes from one family, and from one more of its siblings with each
   level, so the chance that it is in the sample is known.
   A forecast is {name, levels, growth, base, words}: what sets its tables apart, its levels, the
   factor by which their scale grows with each size, and the bitmaps that the sample uses. A level
   is {size, scale, table, itemsets}, where one row of the table stands for `scale` itemsets, and
   `itemsets` is the estimate for the whole level. #}

{% macro needs_forecast(stage, size, candidates) %}
    {{ return(
        candidates > assoc.most_unforeseen_candidates() and size < stage.depth
        and not (stage.has_foreseen or stage.budget or stage.wanted)
    ) }}
{% endmacro %}


{% macro most_unforeseen_candidates() %}
    {{ return(1000000) }}
{% endmacro %}


{% macro start_forecast(stage, totals) %}
    {{ return(assoc.continue_with(
        assoc.extend_forecast, assoc.new_sample_steps(stage, "all", totals)
    )) }}
{% endmacro %}


{# Steps that count a sample of the next level, and answer "level" with its totals. #}
{% macro new_sample_steps(stage, name, totals) %}
    {% do stage.update({"forecast": {
        "name": name, "levels": [], "growth": 1, "base": stage.base, "words": stage.words,
    }}) %}
    {{ return(assoc.sample_steps(stage, totals)) }}
{% endmacro %}


{# The stage as the macros of level.sql should see it, to count the sample of a size. #}
{% macro sampling(stage, size) %}
    {{ return(dict(
        stage, raised_to=stage.forecast.name ~ "_" ~ size, is_sample=true,
        base=stage.forecast.base, words=stage.forecast.words,
    )) }}
{% endmacro %}


{# Count a few of the candidates of a level. A few large families can hold most of them, so siblings
   are thinned out as well: keeping one in 4 leaves one candidate in 16. #}
{% macro sample_steps(stage, totals) %}
    {% set previous = (stage.levels + stage.forecast.levels) | last %}
    {% set size = previous.size + 1 %}
    {% set sample = assoc.sampling(stage, size) %}
    {# Long bitmaps make each candidate cost more, so fewer are counted. #}
    {% set cost = [1, totals.blocks // totals.parents // 8 if stage.forecast.base else 1] | max %}
    {% set excess = cost * totals.candidates // assoc.most_unforeseen_candidates() %}
    {% set thinning = [16, excess] | max if excess else 1 %}
    {% set siblings = 4 if thinning >= 64 else 2 if thinning >= 16 else 1 %}
    {% set families, growth = thinning // siblings ** 2, stage.forecast.growth * siblings %}
    {% set bitmap_steps = [] if sample.base else assoc.create_steps(
        stage, assoc.level_name(sample, 1), "select * from " ~ stage.levels[0].table
    ) + assoc.sparse_bitmap_steps(sample, totals.blocks / totals.parents) %}
    {% set steps = assoc.create_steps(stage, assoc.level_name(sample, size - 1),
        "select * from " ~ previous.table ~ " where " ~ assoc.lane_of("parent_id", families)
        ~ " = 0 and " ~ assoc.lane_of("itemset_id", siblings) ~ " = 0"
    ) + assoc.create_steps(stage, "candidates_" ~ size, assoc.candidates(sample, size)) %}
    {% do stage.forecast.update({"growth": growth, "base": sample.base, "words": sample.words}) %}
    {% do stage.forecast.levels.append({
        "size": size,
        "scale": previous.get("scale", 1) * families * siblings * growth,
        "table": assoc.level_table(sample, size),
    }) %}
    {{ return(steps + bitmap_steps + assoc.counting_steps(sample, size)) }}
{% endmacro %}


{# The further a sample is followed, the more it can be off, and the clearer an excess must be. #}
{% macro forecast_margin(stage, size) %}
    {{ return(1.5 ** ([size - stage.levels | length - 3, 0] | max)) }}
{% endmacro %}


{% macro extend_forecast(stage, answers) %}
    {% set totals, ahead = assoc.counts_of(answers.level[0]), stage.forecast.levels %}
    {% set last = ahead[-1] %}
    {% do last.update({"itemsets": last.scale * totals.itemsets}) %}
    {% set itemsets = assoc.total(stage.levels + ahead, "itemsets") %}
    {% if itemsets > assoc.forecast_margin(stage, last.size) * stage.settings.max_itemsets %}
        {{ return(assoc.refuse_itemsets(stage, assoc.level_problem(
            stage, "max_itemsets", stage.levels, "By a sample, there are about "
            ~ assoc.thousands(itemsets) ~ " itemsets up to size " ~ last.size
        ))) }}
    {% elif totals.candidates and last.size < stage.depth %}
        {{ return(assoc.continue_with(assoc.extend_forecast, assoc.sample_steps(stage, totals))) }}
    {% elif assoc.may_split_too_much(stage, ahead) %}
        {{ return(assoc.sample_rules(stage)) }}
    {% endif %}
    {{ return(assoc.resume_after_sample(stage)) }}
{% endmacro %}


{# A sample that came before the search's own bitmaps has made some under their name. #}
{% macro resume_after_sample(stage) %}
    {% set has_bitmaps = stage.forecast and not stage.base %}
    {% set has_foreseen = true if stage.forecast else stage.has_foreseen %}
    {% do stage.update({"forecast": none, "has_foreseen": has_foreseen}) %}
    {{ return(assoc.continue_with(assoc.next_level,
        assoc.drop_steps(stage, ["bitmaps_2"] if has_bitmaps else [])
        + [assoc.read_step("level", assoc.level_totals(stage, stage.levels | length))]
    )) }}
{% endmacro %}

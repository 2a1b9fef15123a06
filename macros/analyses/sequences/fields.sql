{# Without limits on time, a customer has a sequence if its last element occurs after its prefix
   first ends. That is one comparison of two visits, and a word makes several at once.

   Each customer has a field of stage.field_bits in a word. A prefix puts there how far its end is
   below the field's top bit, and an element its last visit. Their sum reaches the top bit only
   if the element comes later. Absent customers have 0. Rows of words lie in the work
   tables prefix_words_k and element_words_k, for sequences of k items. #}

{# Wide rows pay only if they hold several customers each. `density` is the share of all items that
   a typical customer of an item has. #}
{% macro choose_fields(stage, density) %}
    {% set bits = assoc.binary_digits(stage.visits.last_visit) + 1 %}
    {% set customers_per_row = density * 16 * (63 // bits) %}
    {% do stage.update({"field_bits": bits, "words": 16 if customers_per_row >= 4 else 1}) %}
{% endmacro %}


{# Steps that pack the sequences of the level before `size`. #}
{% macro packing_steps(stage, size) %}
    {% set prefixes = "(select * from " ~ assoc.work_table(stage, "ends_" ~ (size - 1))
        ~ " where sequence in (select prefix from " ~ assoc.work_table(stage, "joined") ~ "))" %}
    {{ return(
        assoc.as_written(assoc.create_steps(
            stage, "prefix_words_" ~ (size - 1), assoc.packed_ends(stage, prefixes)
        ))
        + (assoc.create_steps(stage, "element_words_" ~ (size - 1), assoc.packed_fields(
            stage, assoc.ending_joined(stage, "visit_ranges", size - 1), "element", "last_visit"
        )) if size - 1 in stage.element_sizes else [])
    ) }}
{% endmacro %}


{# Output: packed_fields for a relation of ends, as prefixes. Ends come in no order, and sorting
   them costs less than reaching each one's row of words in memory. #}
{% macro packed_ends(stage, ends) %}
    {% set below_top = (2 ** (stage.field_bits - 1) - 1) ~ " - visit" %}
    {% set sorted = "(select sequence, customer, visit from " ~ ends
        ~ " as ends order by sequence)" %}
    {{ return(assoc.packed_fields(stage, sorted, "sequence", below_top)) }}
{% endmacro %}


{# Input:  a relation with a row per `number` and customer, and the expression for its field.
   Output: sequence, block, word_1 ... word_n.
   Grain:  one row per sequence and block in which it has a customer. #}
{% macro packed_fields(stage, relation, number, field) %}
{% set per_word = 63 // stage.field_bits %}
{% set place = assoc.bit_at(stage.field_bits ~ " * " ~ assoc.modulo("customer", per_word)) %}
select
    sequence,
    block
    {% for slot in range(stage.words) %},
    {{ assoc.bit_or_agg("case when slot = " ~ slot ~ " then bits else 0 end") }}
        as word_{{ slot + 1 }}
    {% endfor %}
from (
    select
        {{ number }} as sequence,
        {{ assoc.int_divide("customer", per_word * stage.words) }} as block,
        {{ assoc.bit_and(assoc.int_divide("customer", per_word), stage.words - 1) }} as slot,
        ({{ field }}) * {{ place }} as bits
    from {{ relation }} as unpacked
) as fields
group by sequence, block
{% endmacro %}


{# Input:  a relation of joined sequences, and their prefixes' words if not the stored ones.
   Output: prefix, element, customer_count.
   Grain:  one row per frequent candidate of several elements. #}
{% macro counted_steps(stage, size, joined, prefixes=none) %}
{% set top_bits = [] %}
{% for field in range(1, 63 // stage.field_bits + 1) %}
    {% do top_bits.append(2 ** (field * stage.field_bits - 1)) %}
{% endfor %}
{% set count = assoc.bits_in_words(
    stage.words, assoc.bit_and("prefixes.word_# + elements.word_#", top_bits | sum), 1
) %}
select * from (
    select steps.prefix, steps.element, {{ count }} as customer_count
    from {{ joined }} as steps
    inner join {{ prefixes or assoc.of_all_sizes(stage, "prefix_words", range(1, size)) }}
        as prefixes on prefixes.sequence = steps.prefix
    inner join {{ assoc.of_all_sizes(stage, "element_words", stage.element_sizes) }} as elements
        on elements.sequence = steps.element and elements.block = prefixes.block
    group by steps.prefix, steps.element
) as counted
where customer_count >= {{ stage.min_count }}
{% endmacro %}

{# An item's id: the first 63 bits of the MD5 of its text. An itemset's id is the XOR of its
   items' ids, so ids agree across runs, thresholds, file formats and engines. #}
{% macro item_id(item) -%}
    {% set digest = assoc.md5_hex(assoc.as_text(item)) -%}
    ({{ assoc.hex_to_int("substring(" ~ digest ~ ", 1, 15)") }} * 8
        + {{ assoc.int_divide(assoc.hex_to_int("substring(" ~ digest ~ ", 16, 1)"), 2) }})
{%- endmacro %}


{# A rule's id: the antecedent's id XOR the consequent's id rotated left by one of its 63 bits,
   so that an item counts differently on each side. #}
{% macro rule_id(antecedent_id, consequent_id) -%}
    {{ assoc.bit_xor(
        antecedent_id,
        assoc.bit_and(consequent_id, 2 ** 62 - 1) ~ " * 2 + "
            ~ assoc.int_divide(consequent_id, 2 ** 62)
    ) }}
{%- endmacro %}


{% macro collision_message(things) %}
    {{ return(
        "Two " ~ things ~ " have the same 63-bit id, which happens when different items read the"
        ~ " same as text, or by a very rare chance; rename the items, for example with a prefix."
    ) }}
{% endmacro %}

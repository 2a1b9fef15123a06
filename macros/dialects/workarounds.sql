{# Building blocks that several engines' files share. #}

{# The number of set bits in a 63-bit word, from the word shifted right by 0 to 6 places. Adding
   every seventh bit of those leaves a count in each base-128 digit, and a number modulo 127 is the
   sum of such digits. Nothing overflows, and the word's SQL is repeated only seven times. #}
{% macro popcount_of_shifts(shifted_words) %}
    {% set every_seventh_bit, terms = (2 ** 63 - 1) // 127, [] %}
    {% for word in shifted_words %}
        {% do terms.append(assoc.bit_and(word, every_seventh_bit)) %}
    {% endfor %}
    {{ return(assoc.modulo(terms | join(" + "), 127)) }}
{% endmacro %}


{# The parts of a dotted SQL name, as a catalog lists them: lake."a.b" gives [lake, a.b]. #}
{% macro name_parts(name) %}
    {% set parts = [""] %}
    {% for piece in name.split('"') %}
        {% set is_quoted = loop.index is even %}
        {% set is_doubled_quote = not (piece or is_quoted or loop.first or loop.last) %}
        {% set pieces = ['"'] if is_doubled_quote else [piece] if is_quoted else piece.split(".") %}
        {% do parts.extend([parts.pop() ~ pieces[0]] + pieces[1:]) %}
    {% endfor %}
    {{ return(parts) }}
{% endmacro %}

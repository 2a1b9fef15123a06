{# The new table first loses the schema's default privileges, which the earlier one may have had
   revoked. A table whose privileges were never changed has a null list, which means its owner's. #}
{% macro postgres__copy_table_grants(earlier, new) %}
    {% set body %}
declare
    earlier regclass := {{ assoc.quote_text(earlier) }};
    staged regclass := {{ assoc.quote_text(new) }};
    entry record;
begin
    for entry in
        select
            pg_class.oid = earlier as is_earlier, privilege_type,
            case when grantee = 0 then 'public' else grantee::regrole::text end as grantee,
            case when is_grantable then 'with grant option' end as grant_option
        from pg_class, aclexplode(coalesce(relacl, acldefault('r', relowner)))
        where pg_class.oid = earlier or (pg_class.oid = staged and grantee <> relowner)
        order by is_earlier
    loop
        execute format(
            case when entry.is_earlier then 'grant %s on %s to %s %s'
                else 'revoke %s on %s from %s' end,
            entry.privilege_type, staged, entry.grantee, entry.grant_option
        );
    end loop;
end
    {% endset %}
    {{ return(["do " ~ assoc.quote_text(body)]) }}
{% endmacro %}

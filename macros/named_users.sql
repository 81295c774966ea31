{# Each `name` of a list setting, with the `user_id` of those whom it fits, by id or else by username, or null. #}
{% macro named_users(setting, users) -%}
    with names as (select distinct unnest({{ setting }}) as name from settings),

    by_id as (
        select names.name, users.user_id
        from names
        inner join {{ users }} as users on names.name = users.user_id
    ),

    by_username as (
        select names.name, users.user_id
        from names
        anti join by_id on names.name = by_id.name
        left join {{ users }} as users on lower(ltrim(names.name, '@')) = lower(ltrim(users.username, '@'))
    )

    from by_id union all from by_username
{%- endmacro %}


{# The `problem` with each name of a list setting that fits nobody, or several. #}
{% macro unclear_names(setting, users, whom) -%}
    select
        'The setting `{{ setting }}` names "' || name || '", which is ' || if(
            count(user_id) > 1,
            'the username of several accounts. Give the id of the one you mean: '
            || string_agg(user_id, ', ' order by user_id) || '.',
            'not the id or username of {{ whom }}. Check the spelling, and put ids in quotes: YAML reads 007 as 7.'
        ) as problem
    from ({{ named_users(setting, users) }}) as names
    group by name
    having count(user_id) != 1
{%- endmacro %}

{# The users whom a list setting names, by id or else by username. A name that fits nobody, or several, is an error. #}
{% macro named_users(setting, users, whom) -%}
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

    select distinct
        case
            when count(*) over (partition by name) > 1
                then error(
                    'The setting `{{ setting }}` names "' || name || '", which is the username of several accounts. '
                    || 'Give the id of the one you mean: '
                    || array_to_string(list_sort(list(user_id) over (partition by name)), ', ') || '.'
                )
            when user_id is not null then user_id
            else error(
                'The setting `{{ setting }}` names "' || name || '", which is not the id or username of '
                || '{{ whom }}. Check the spelling, and put ids in quotes: YAML reads 007 as 7.'
            )
        end as user_id
    from (from by_id union all from by_username)
{%- endmacro %}

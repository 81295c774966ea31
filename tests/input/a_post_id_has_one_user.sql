-- A few records with the id of another user's post are only rejected. More mean that these are no ids.
{% set tolerated_records, tolerated_share = 5, 0.05 %}

with totals as (
    select
        count(*) as records,
        count(*) filter (is_clash) as clashes,
        min((source, record, post_id)) filter (is_clash) as first_clash
    from {{ ref('int_records') }}
)

select
    format(
        '{} records have the id of a post by another user, such as record {} of {} (id {}). '
        || 'If each file numbers its own rows, rename that column: posts need no id. '
        || 'If another column has the real id, name it with `columns: {{ '{{id: ...}}' }}`.',
        clashes, first_clash[2], first_clash[1], first_clash[3]
    ) as problem
from totals
where clashes > greatest({{ tolerated_records }}, {{ tolerated_share }} * records)

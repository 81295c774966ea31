-- Grain: one row per member and group of `groups` or `compare_by` that they are in.
select
    user_id,
    user_group,
    false as is_comparison
from {{ ref('int_named_groups') }}
union all
select
    user_id,
    user_group,
    true as is_comparison
from {{ ref('int_compared_groups') }}
order by is_comparison, user_group, user_id

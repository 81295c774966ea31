-- Grain: one row per member who has a value of the attribute in `compare_by`.
-- The ten values with the most posts are groups, and the rest are pooled: pairs grow with the square.
with attributes as (select * from {{ ref('int_compared_values') }}),

activity as (select * from {{ ref('int_member_activity') }}),

-- `D` and `d` are one group, under the spelling that sorts first.
found as (
    select
        min(attributes.value) as value,
        row_number() over (
            order by sum(activity.written + activity.retweets) desc, min(attributes.value) asc
        ) as size_rank
    from attributes
    inner join activity on attributes.user_id = activity.user_id
    group by lower(attributes.value)
)

select
    attributes.user_id,
    if(found.size_rank <= 10, found.value, 'all others') as user_group
from attributes
inner join found on lower(attributes.value) = lower(found.value)

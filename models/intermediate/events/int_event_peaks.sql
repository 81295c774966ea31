-- Grain: one row per event.
{{ config(materialized='ephemeral') }}

with totals as (
    select
        event_id,
        count(*) as posts,
        list(created_at order by created_at) as times
    from {{ ref('int_found_event_posts') }}
    group by event_id
),

-- The peak is the middle of the shortest stretch that holds a quarter of the posts.
stretches as (
    select
        event_id,
        posts,
        least(greatest(posts // 4, 4), posts - 1) as reach,
        list_transform(
            range(1, posts - reach + 1), lambda start: (times[start + reach] - times[start], times[start + reach // 2])
        ) as widths_and_middles
    from totals
)

select
    event_id,
    posts,
    list_min(widths_and_middles)[2] as peak_at
from stretches

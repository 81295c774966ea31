-- Grain: one row per post record read, with what became of it.
with records as (
    select
        raw_posts.*,
        raw_posts.rowid as row_id
    from {{ ref('raw_posts') }} as raw_posts
),

posts as (select * from {{ ref('stg_posts') }}),

linked as (select * from {{ ref('int_linked_posts') }}),

-- A page of the API is one record with many posts, and may hold the same post twice.
fullest_copies as (
    select min(records.row_id) as row_id
    from records
    inner join posts
        on
            records.post_id = posts.post_id
            and records.user_id = posts.user_id
            and records.source = posts.source
            and records.record = posts.record
    where posts.is_merged and records.problem is null
    group by records.post_id
),

judged as (
    select
        records.source,
        records.record,
        records.post_id,
        records.detail,
        records.problem is null and records.user_id != posts.user_id as is_clash,
        records.problem is null and (not posts.is_merged or fullest_copies.row_id is not null) as is_fullest,
        case
            when records.problem is not null then records.problem
            when is_clash then 'id belongs to a post by another user'
            when is_fullest then linked.left_out_reason
        end as rejection
    from records
    left join posts on records.post_id = posts.post_id
    left join linked on records.post_id = linked.post_id
    left join fullest_copies on records.row_id = fullest_copies.row_id
)

select
    source,
    record,
    post_id,
    detail,
    is_clash,
    is_fullest,
    coalesce(rejection, case when not is_fullest then 'another copy was kept' end) as reason,
    case
        when rejection is not null then 'rejected'
        when is_fullest then 'kept'
        else 'duplicate'
    end as outcome
from judged

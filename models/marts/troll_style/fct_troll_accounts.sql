-- Grain: one row per account that wrote a post.
select
    user_id,
    posts,
    texts,
    score,
    score_low,
    threshold,
    status,
    is_flagged,
    case
        when is_flagged then 'Account ' || row_number() over (order by not is_flagged, -score, user_id)
    end as pseudonym
from {{ ref('int_troll_accounts') }}
order by user_id

-- Grain: one row per account that wrote a post.
{{ config(materialized='view') }}

{% set enough_posts = 20 %}

with evidence as (select * from {{ ref('int_troll_evidence') }}),

-- The fewer accounts the models have met, the more an honest one can stand out, so the higher the
-- threshold. An account with few texts counts as part of one.
community as (
    select
        sum(least(texts, {{ enough_posts }})) / {{ enough_posts }} as accounts,
        0.5 + 3 / (accounts + 6) as threshold
    from evidence
),

judged as (
    select
        evidence.*,
        community.threshold,
        -- The lower end of a one-sided 95% interval.
        evidence.score - 1.645 * sqrt(
            greatest(evidence.mean_square - evidence.score ** 2, 0) / nullif(evidence.texts - 1, 0)
        ) as score_low,
        case
            when evidence.posts < {{ enough_posts }} or evidence.texts < {{ enough_posts // 2 }} then 'too_few_posts'
            when community.accounts < 4 then 'too_few_accounts'
            when score_low > community.threshold then 'flagged'
            else 'not_flagged'
        end as status
    from evidence
    cross join community
)

select
    user_id,
    posts,
    texts,
    round(score, 6) as score,
    round(score_low, 6) as score_low,
    round(threshold, 6) as threshold,
    status,
    status = 'flagged' as is_flagged
from judged

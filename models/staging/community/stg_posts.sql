-- Grain: one row per post id. Copies of a post are merged: the fullest wins, and the others fill its gaps.
{% set optional_fields = [
    'retweet_id', 'retweet_user_id', 'quote_id', 'quote_user_id', 'reply_id', 'reply_user_id',
    'parent_username', 'username', 'lang', 'app', 'topic', 'latitude', 'longitude', 'parent_text', 'covariates'
] %}

with records as (
    select * exclude (problem, detail) from {{ ref('raw_posts') }}
    where problem is null
),

repeated_ids as (
    select post_id from records
    group by post_id
    having count(*) > 1
),

-- Every field takes part in the order, so that the winner does not depend on the order of the input.
copies as (
    select
        records.*,
        row_number() over (
            partition by records.post_id
            order by
                records.revision desc nulls last,
                length(records.text) desc,
                list_count(
                    [
                        {% for field in optional_fields %}records.{{ field }}::varchar,
                        {% endfor %}
                    ]
                ) desc,
                records.user_id asc, records.created_at asc, records.text asc,
                {% for field in optional_fields %}records.{{ field }} asc,
                {% endfor %}
                records.source asc, records.record asc
        ) as fullness_rank
    from records
    semi join repeated_ids on records.post_id = repeated_ids.post_id
),

-- A record by another user is another post with the same id, and must lend no field to this one.
true_copies as (
    select * from copies
    qualify user_id = arg_min(user_id, fullness_rank) over (partition by post_id)
),

merged as (
    select
        post_id,
        {% for field in ['source', 'record', 'user_id', 'text'] + optional_fields %}
            arg_min({{ field }}, fullness_rank) as {{ field }},
        {% endfor %}
        -- An edited post has its last text, at its first time.
        arg_min(created_at, (coalesce(revision, 0), fullness_rank)) as created_at,
        arg_min(kind, (is_kind_guessed, list_position(['retweet', 'quote', 'reply', 'original'], kind))) as kind,
        true as is_merged
    from true_copies
    group by post_id
)

select
    records.* exclude (is_kind_guessed, revision),
    false as is_merged
from records
anti join repeated_ids on records.post_id = repeated_ids.post_id
union all by name
select merged.* from merged

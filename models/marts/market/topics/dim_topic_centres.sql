-- Grain: one row per centre and dimension.
with centres as (select * from {{ part(ref('int_topic_fit'), 'centres') }}),

final_ids as (select * from {{ ref('int_topic_merges') }})

select
    centres.centre_id,
    generate_subscripts(centres.centre, 1)::integer as dimension,
    coalesce(final_ids.topic_id, -1) as topic_id,
    centres.parent_centre_id,
    centres.radius,
    unnest(centres.centre) as centre,
    unnest(centres.middle) as middle
from centres
left join final_ids on centres.topic_id = final_ids.found_topic_id

-- Grain: one row per choice of threshold, window, burst filter and noise filter.
with grid as (select * from {{ part(ref('int_events'), 'scores') }} as scores),

judgements as (select max(judged_events) as judged_events from {{ ref('int_event_judgements') }})

select
    grid.min_posts,
    grid.merge_window,
    grid.is_bursts_only,
    grid.is_noise_dropped,
    grid.is_current,
    grid.clusters,
    grid.matched_clusters,
    grid.matched_events,
    judgements.judged_events,
    grid.matched_clusters / nullif(grid.clusters, 0) as precision,
    grid.matched_events / judgements.judged_events as recall,
    if(grid.matched_events > 0, 2 * precision * recall / (precision + recall), 0) as f_score
from grid
cross join judgements
order by all

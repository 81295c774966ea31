-- Grain: one row per hypothesis: the theory's two, and those of the setting `hypotheses`.
with settings as (select * from {{ ref('settings') }}),

leads as (
    select
        unnest(['H1', 'H2']) as hypothesis,
        unnest(['consumer.demand -> core.supply', 'core.demand -> producer.supply']) as lead,
        false as is_own
    union all
    select
        unnest(map_keys(hypotheses::json::map (varchar, varchar))) as hypothesis,
        unnest(map_values(hypotheses::json::map (varchar, varchar))) as lead,
        true as is_own
    from settings
)

select
    {% for side in ['cause', 'effect'] %}
        regexp_replace(split_part(lead, ' -> ', {{ loop.index }}), '\.(supply|demand)$', '_\1') as {{ side }},
    {% endfor %}
    hypothesis,
    is_own
from leads

-- Grain: one row per note.
with notes as (select * from {{ ref('int_theme_notes') }})

select
    position,
    note
from notes
order by position

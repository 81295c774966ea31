-- Every post was read, and then left out.
select
    'The settings leave no post to study (' || string_agg(distinct reason, '; ' order by reason) || '). Widen them.'
        as problem
from {{ ref('int_records') }}
where is_fullest
having bool_and(outcome = 'rejected')

-- Grain: one row.
select
    coalesce(round(accounts), 0)::bigint as accounts,
    correlation,
    plain_correlation
from {{ part(ref('int_account_timing'), 'halves') }}

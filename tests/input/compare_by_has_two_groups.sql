-- With one group there is no pair to test.
select
    'Every member has the same "' || array_to_string(settings.compare_by, '" and "')
    || '", so there is nothing for `compare_by` to compare.' as problem
from {{ ref('int_compared_groups') }} as compared
cross join {{ ref('settings') }} as settings
group by settings.compare_by
having count(distinct compared.user_group) = 1

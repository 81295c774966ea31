-- The users file and the posts have no id in common.
select
    'Nobody in the users file wrote any of the posts. Its `user_id` column must hold the ids '
    || 'that the posts use, such as ' || min(user_id) || '.' as problem
from {{ ref('int_users') }}
where is_author
having not bool_or(is_listed)

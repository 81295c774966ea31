-- The names in `exclude_users` that fit nobody, or several.
with settings as (select * from {{ ref('settings') }}),

users as (select * from {{ ref('int_users') }})

{{ unclear_names('exclude_users', 'users', 'anyone who is in the users file or wrote a post') }}

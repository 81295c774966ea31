-- The names in `core` that fit nobody, or several.
with settings as (select * from {{ ref('settings') }}),

users as (select * from {{ ref('int_member_activity') }})

{{ unclear_names('core', 'users', 'a member') }}

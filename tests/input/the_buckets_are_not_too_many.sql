-- The series have a row for each bucket, topic and group.
{% set most_buckets = 20000 %}

select
    format(
        'The setting `bucket` cuts the study into more than {:,} buckets. '
        || 'Widen it, or narrow the study with `since` and `until`.',
        {{ most_buckets }}
    ) as problem
from {{ ref('int_study') }}
where buckets > {{ most_buckets }}

-- Grain: one row.
with settings as (select * from {{ ref('settings') }}),

versions as (
    select
        any_value(version) filter (package = 'content-market') as own,
        json_group_object(package, version)::varchar as by_package
    from {{ ref('raw_versions') }}
),

files as (
    select distinct
        source,
        checksum
    from {{ ref('rpt_files') }}
    where content != 'skipped'
),

market as (
    {% if runs('market') %}
        select
            vectors.encoder,
            vectors.revision as encoder_revision,
            vectors.note as encoder_note,
            vectors.precision,
            vectors.embedded as texts_embedded,
            settings.clustering,
            (select count(*) filter (topic_id != -1 and not is_overlay) from {{ ref('dim_topics') }}) as topics,
            study.bucket_seconds,
            study.lags,
            study.reach_seconds,
            study.started_at,
            study.ended_at
        from {{ ref('int_vectors') }} as vectors
        cross join {{ ref('int_study') }} as study
        cross join settings
    {% else %}
        select
            null::varchar as encoder,
            null::varchar as encoder_revision,
            null::varchar as encoder_note,
            null::varchar as precision,
            null::bigint as texts_embedded,
            null::varchar as clustering,
            null::bigint as topics,
            null::bigint as bucket_seconds,
            null::integer as lags,
            null::bigint as reach_seconds,
            min(created_at) as started_at,
            max(created_at) as ended_at
        from {{ ref('int_posts') }}
    {% endif %}
)

select
    settings.is_demo,
    if(settings.is_demo, 'the simulated demo community', coalesce(settings.posts_table, settings.input)) as input,
    array_to_string(settings.analyses, ', ') as analyses,
    (select count(*) from {{ ref('int_posts') }}) as posts,
    (select count(*) from {{ ref('int_members') }}) as members,
    (select count(*) filter (is_core) from {{ ref('int_members') }}) as core_size,
    settings.roles,
    (select array_to_string(demand.names, ', ') from {{ ref('int_demand') }} as demand) as demand_kinds,
    settings.retweets_are_supply,
    nullif(array_to_string(settings.compare_by, ', '), '') as compare_by,
    market.encoder,
    market.encoder_revision,
    market.encoder_note,
    market.precision,
    market.texts_embedded::bigint as texts_embedded,
    market.clustering,
    market.topics,
    case
        when market.bucket_seconds % 86400 = 0 then market.bucket_seconds // 86400 || 'd'
        when market.bucket_seconds % 3600 = 0 then market.bucket_seconds // 3600 || 'h'
        when market.bucket_seconds % 60 = 0 then market.bucket_seconds // 60 || 'm'
        else market.bucket_seconds || 's'
    end as bucket,
    market.bucket_seconds,
    market.lags,
    market.reach_seconds / 3600 as reach_hours,
    market.started_at,
    market.ended_at,
    settings.seed,
    settings.timezone,
    settings.as_json as settings,
    (
        select to_json(map(list(source order by source), list(checksum order by source)))::varchar
        from files
    ) as input_checksums,
    versions.own as version,
    versions.by_package as versions,
    date_trunc('second', timezone('UTC', now())) as built_at,
    null::varchar as timings
from settings
cross join market
cross join versions

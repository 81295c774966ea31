{# A UTC time as the wall-clock time of the study's zone. The query must join `settings`. #}
{% macro local_time(utc_time) -%}
    case
        when settings.timezone = 'UTC' then {{ utc_time }}
        else timezone(settings.timezone, timezone('UTC', {{ utc_time }}))
    end
{%- endmacro %}


{# Wall-clock periods, from `local_start` to `local_end`, in real time: when each `started_at` in UTC, how many
`seconds` the clock showed it, and how many of those lie in the span. A period that the clock skipped has no row. #}
{% macro in_real_time(periods, clock, study) -%}
    select
        pieces.* exclude (piece_start, piece_end),
        min(pieces.piece_start) as started_at,
        sum(epoch(pieces.piece_end - pieces.piece_start)) as seconds,
        sum(greatest(
            epoch(least(pieces.piece_end, study.ended_at) - greatest(pieces.piece_start, study.started_at)), 0
        )) as seconds_in_span
    from (
        select
            periods.*,
            greatest(periods.local_start, clock.local_start) - clock.utc_offset as piece_start,
            least(periods.local_end, clock.local_end) - clock.utc_offset as piece_end
        from {{ periods }} as periods
        inner join {{ clock }} as clock
            on periods.local_start < clock.local_end and periods.local_end > clock.local_start
    ) as pieces
    cross join {{ study }} as study
    group by all
{%- endmacro %}


{# The wall-clock start of a time's bucket. Buckets count from a Monday, so weeks begin on one. #}
{% macro bucket_floor(local_time, bucket_seconds) -%}
    time_bucket(to_seconds({{ bucket_seconds }}), {{ local_time }}, timestamp '2000-01-03')
{%- endmacro %}


{% macro midpoint(study) -%}
    ({{ study }}.started_at + ({{ study }}.ended_at - {{ study }}.started_at) / 2)
{%- endmacro %}

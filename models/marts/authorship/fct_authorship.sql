-- Grain: one row per unattributed line and guess.
with guesses as (select * from {{ part(ref('int_authorship'), 'guesses') }}),

lines as (select * from {{ ref('dim_unattributed') }}),

-- Numbered as they first appear, which says nothing about who they are.
authors as (
    select
        user_id,
        'Author ' || row_number() over (order by min([rank, line])) as pseudonym
    from guesses
    group by user_id
)

select
    guesses.line,
    guesses.rank,
    guesses.user_id,
    round(guesses.probability, 8) as probability,
    lines.unknown_probability,
    authors.pseudonym
from guesses
inner join lines on guesses.line = lines.line
inner join authors on guesses.user_id = authors.user_id
order by guesses.line, guesses.rank

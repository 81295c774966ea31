{# Each `author`'s sustained `attention`, from rows of `author`, `post` and `retweeter`.
A retweeter has one vote for each author, spread over the posts that they retweeted, so one fan cannot buy it.
A post counts by the logarithm of its votes, and the best as no more than the next, so one viral post cannot. #}
{% macro sustained_attention(retweets) -%}
    with votes as (
        select author, post, 1 / count(*) over (partition by author, retweeter) as vote
        from (select distinct author, post, retweeter from {{ retweets }}) as distinct_retweets
    ),

    scores as (
        -- Decimals add up to the same in any order.
        select author, ln(1 + sum(vote::decimal(18, 12)))::decimal(18, 9) as score
        from votes
        group by author, post
    )

    select author, round(sum(score) - max(score) + coalesce(max(score, 2)[2], 0), 6)::double as attention
    from scores
    group by author
{%- endmacro %}

"""Names of topics and of compared groups that give away no account."""

import polars as pl

from content_market.readers.attributes import find_attribute
from content_market.report.market import Market

_NAME = r"[\p{L}\p{M}\p{N}_]+"
_WORD = rf"{_NAME}(?:['’]{_NAME})*"
_PLAIN = r"^[\p{L}\p{M}\p{N}_ ,'’&·-]+$"
# Links, addresses, handles and hashtags, none of which shows that a word is an ordinary one.
_NOT_PROSE = r"\S*(://|www\.|@|#)\S*"
# A shorter name is inside too many ordinary words, so only an exact match counts.
_SHORTEST_HIDDEN_NAME = 6
_TERMS_IN_A_LABEL = 3


def safe_labels(market: Market, fewest_accounts: int) -> pl.DataFrame:
    """Each topic's `label` and `top_terms`, of ordinary words only.

    A word, or a pair of words, is ordinary when enough accounts outside the core wrote it, mostly
    in lower case, and it is nobody's handle or id. A topic with no such word goes by its number.
    """
    topics = market.query("select topic_id, label, top_terms from dim_topics order by topic_id")
    texts = {
        topic_id: [label or "", *(terms or "").split(", ")]
        for topic_id, label, terms in topics.rows()
    }
    candidates = {term for terms in texts.values() for term in terms}
    safe = _safe_terms(market, candidates, fewest_accounts)
    rows = []
    for topic_id, (label, *terms) in texts.items():
        terms = [term for term in terms if term in safe]
        label = label if label in safe else ", ".join(terms[:_TERMS_IN_A_LABEL])
        rows.append((topic_id, label or f"Topic {topic_id}", ", ".join(terms)))
    return pl.DataFrame(rows, topics.schema, orient="row")


def group_members(market: Market) -> pl.DataFrame:
    """Each member's value of `compare_by`, in lower case, unless it is a member's name or odd."""
    users = market.query("from dim_users")
    attribute = find_attribute(market.run["compare_by"] or "", users.columns)
    column = pl.nth(users.columns.index(attribute)) if attribute else pl.lit("")
    key = column.cast(pl.String).str.strip_chars().str.to_lowercase()
    names = _squashed(pl.col("user_id").append(pl.col("username"))).drop_nulls()
    return (
        users.with_columns(group_key=key)
        .filter(key.str.contains(_PLAIN), ~_squashed(key).is_in(names.implode()))
        .select("user_id", "group_key")
    )


def _safe_terms(market: Market, candidates: set[str], fewest_accounts: int) -> set[str]:
    terms = pl.DataFrame({"term": list(candidates)}, {"term": pl.String})
    market.connection.register("terms", terms.filter(pl.col("term").str.contains(_PLAIN)))
    market.connection.execute(
        "create or replace temp macro words_and_pairs(words) as "
        "words || list_transform(range(1, len(words)), lambda i: words[i] || ' ' || words[i + 1])"
    )
    pieces = market.query(
        """
        with parts as (select term, unnest(split(lower(term), ',')) as part from terms),
        pieces as (
            select term, unnest(words_and_pairs(regexp_extract_all(part, $2))) as piece from parts
        ),
        prose as (
            select user_id, regexp_extract_all(regexp_replace(text, $1, ' ', 'g'), $2) as words
            from fct_posts anti join (from dim_users where is_core) using (user_id)
            where kind != 'retweet'
        ),
        ordinary as (
            select lower(used) as piece
            from (select user_id, unnest(words_and_pairs(words)) as used from prose)
            where lower(used) in (select piece from pieces)
            group by lower(used)
            having count(distinct user_id) filter (used = lower(used)) >= $3
                and avg((used = lower(used))::int) >= 0.5
        )
        select term, piece, piece in (from ordinary) as is_ordinary from pieces
        """,
        _NOT_PROSE,
        _WORD,
        fewest_accounts,
    )
    names = _names(market)
    long_names = names.filter(names.str.len_chars() >= _SHORTEST_HIDDEN_NAME)
    is_safe = (
        pl.col("is_ordinary")
        & ~_squashed(pl.col("piece")).is_in(names.implode())
        & ~_squashed(pl.col("term")).str.contains_any(pl.lit(long_names).implode())
    )
    return set(pieces.filter(is_safe.all().over("term"))["term"])


def _names(market: Market) -> pl.Series:
    """Every username, id, handle and watched place in the marts."""
    places = "union select place from fct_alerts" if market.has("fct_alerts") else ""
    names = market.query(
        rf"""
        select unnest([user_id, username]) as name from dim_users
        union select unnest([user_id, parent_user_id]) from fct_posts
        union select unnest(regexp_extract_all(text, '@({_NAME})', 1)) from fct_posts
        {places}
        """
    ).drop_nulls()
    # A handle on Bluesky or Mastodon is also known by the part before its domain.
    local_part = pl.col("name").str.extract(f"({_NAME})")
    return names.select(_squashed(pl.col("name").append(local_part))).drop_nulls()["name"].unique()


def _squashed(text: pl.Expr) -> pl.Expr:
    """Letters and digits only, so that `@Jane_Doe` and `jane doe` are the same."""
    return text.str.to_lowercase().str.replace_all(r"[^\p{L}\p{N}]", "")

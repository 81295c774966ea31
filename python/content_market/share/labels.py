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


def own_labels(market: Market) -> pl.DataFrame:
    """The labels that the user wrote: in `topic_edits`, in `topic_queries`, or in the input."""
    return market.query(
        "select topic_id, label from dim_topics "
        "where label != found_label or kind in ('phrase', 'keywords') or ?",
        market.run["clustering"] == "given" and not market.settings["topics_from"],
    )


def group_members(market: Market) -> pl.DataFrame:
    """Each member's named and compared groups, in lower case, but for those with a private name."""
    if market.has("bridge_user_groups"):
        groups = market.query("select user_id, user_group, is_comparison from bridge_user_groups")
    else:
        users = market.query("from dim_users")
        attribute = find_attribute(market.run["compare_by"] or "", users.columns)
        column = pl.nth(users.columns.index(attribute)) if attribute else pl.lit("")
        groups = users.select("user_id", user_group=column.cast(pl.String), is_comparison=True)
    key = pl.col("user_group").str.strip_chars().str.to_lowercase()
    return groups.filter(_is_public(market, key)).select("user_id", "is_comparison", group_key=key)


def public_hypotheses(market: Market) -> pl.DataFrame:
    names = market.query("select distinct hypothesis from rpt_hypotheses").drop_nulls()
    name = pl.col("hypothesis")
    return names.filter(name.is_in(["H1", "H2"]) | _is_public(market, name))


def _is_public(market: Market, name: pl.Expr) -> pl.Expr:
    """A name of plain words that is no member's."""
    users = market.query("select unnest([user_id, username]) as name from dim_users").drop_nulls()
    members = users.select(_squashed(pl.col("name"))).to_series()
    return name.str.contains(_PLAIN) & ~_squashed(name).is_in(members.implode())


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

"""The query that finishes the staged posts, with what is known only once a source has been read."""

from content_market.common.markup import ADDRESSED_NAME, RETWEETED_NAME
from content_market.readers.names import KINDS
from content_market.readers.posts import LINK_COLUMNS


def _has_parent(kind: str) -> str:
    links = f"nullif({kind}_id, no_link), nullif({kind}_user_id, no_link), {kind}_username"
    return f"(stated_kind = '{kind}' or coalesce({links}) is not null)"


def _link(name: str) -> str:
    """A link that was rounded, or that names the retweeter, would point at the wrong place."""
    is_wrong = f"list_contains(rounded, '{name}')"
    if name == "retweet_user_id":
        is_wrong += " or (names_retweeter and retweet_user_id = user_id)"
    return f"if({is_wrong}, null, nullif({name}, no_link)) as {name}"


def _named(pattern: str) -> str:
    return f"nullif(regexp_extract(text, '{pattern}', 1), '')"


# Where a source has no field for a kind, only the text can tell it from the user's own words.
KIND_COLUMNS = f"""
    posts.* exclude (has_reply_field), sources.* exclude (source),
    case {" ".join(f"when {_has_parent(kind)} then '{kind}'" for kind in KINDS)} end as marked_kind,
    case
        when not has_retweet_field and text like 'RT @%' and {_named(RETWEETED_NAME)} is not null
            then 'retweet'
        when marked_kind is not null or sources.has_reply_field then null
        when text like '@%' and {_named(ADDRESSED_NAME)} is not null then 'reply'
    end as guessed_kind
"""

# A post without an id gets one that its copies share.
POST_COLUMNS = f"""
    source, record, problem, if(problem is null, null, detail) as detail,
    case
        when post_id is not null or problem is not null then post_id
        else left(md5(concat_ws(' ', user_id, created_at, text, {", ".join(LINK_COLUMNS)})), 20)
    end as post_id,
    user_id, coalesce(if(is_month_first, month_first_at, null), created_at) as created_at, text,
    coalesce(guessed_kind, marked_kind, 'original') as kind,
    guessed_kind is not null as is_kind_guessed,
    {", ".join(map(_link, LINK_COLUMNS))},
    ltrim(case coalesce(guessed_kind, marked_kind)
        when 'retweet' then coalesce(retweet_username, {_named(RETWEETED_NAME)})
        when 'quote' then quote_username
        when 'reply' then coalesce(reply_username, {_named(ADDRESSED_NAME)})
    end, '@') as parent_username,
    username, lang, app, topic, latitude, longitude, parent_text, revision, covariates
"""

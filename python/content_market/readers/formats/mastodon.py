"""Mastodon's JSON: statuses from the API, and the activities of an archive's outbox."""

from content_market.readers.formats.mapping import Format, without_tags
from content_market.readers.names import (
    DIRECT_MESSAGE,
    NOTICE,
    OTHER_USER_ID,
    PARENT_TEXT,
    PROBLEM,
    REVISION,
    SERVER,
)

_QUOTE_LINK = r'<(?:p|span) class="quote-inline">.*?</a>\s*</(?:p|span)>'
_BREAK = r"<br ?/?>|</(?:p|li|pre|h[1-6])>|<(?:[ou]l|blockquote)>"


def _host(address: str) -> str:
    return f"split_part({address}, '/', 3)"


def _account(address: str) -> str:
    """`name@server`, from the address of an account or of one of its posts."""
    name = f"nullif(regexp_extract({address}, '/(?:users/|@)([^/]+)', 1), '')"
    return f"lower({name} || '@' || {_host(address)})"


def _other_account(address: str, user: str) -> str:
    return f"if(contains({address}, '/ap/users/'), nullif({_account(address)}, {user}), null)"


def _text(html: str, warning: str, emojis: str) -> str:
    """The content warning and the words, without the link to a quoted post or custom emoji."""
    unlinked = f"regexp_replace({html}, '{_QUOTE_LINK}', '')"
    own = f"if(contains({html}, 'quote-inline'), {unlinked}, {html})"
    lines = f"regexp_replace({own}, '{_BREAK}', chr(10), 'g')"
    words = f"concat_ws(chr(10), nullif({warning}, ''), trim({without_tags(lines)}, chr(10)))"
    return f"if({emojis} is null, {words}, regexp_replace({words}, ':\\w*[a-zA-Z]\\w*:', '', 'g'))"


def _status_text(status: str) -> str:
    text = _text(f"{status}content", f"{status}spoiler_text", f"{status}emojis[0].shortcode")
    return f"if({status}content is null, null, {text})"


# It names the account that acted, as a status names its author.
NOTIFICATIONS = Format(
    "mastodon",
    when="$account.acct is not null and $type is not null and $uri is null",
    columns={PROBLEM: f"'{NOTICE}'"},
)


def statuses(*, by_address: bool) -> Format:
    """Each server numbers posts and accounts for itself. Addresses are the same everywhere."""

    def post(status: str) -> str:
        return f"{status}uri" if by_address else f"{status}id"

    def user(status: str) -> str:
        address = f"{status}account.url"
        return f"coalesce({_account(address)}, {address})" if by_address else f"{status}account.id"

    quoted = "$quote.quoted_status."
    parents = map(_status_text, ("$reblog.", quoted, "$quote."))
    replied_to = "if($in_reply_to_id is null, null, $in_reply_to_account_id)"
    if by_address:
        mentions = """from_json($mentions, '[{"id": "varchar", "url": "varchar"}]')"""
        mentioned = f"list_filter({mentions}, lambda named: named.id = {replied_to})[1].url"
        replied_to = f"if({replied_to} = $account.id, {user('$')}, {_account(mentioned)})"
    return Format(
        "mastodon",
        when="$account.acct is not null",
        columns={
            "id": post("$"),
            "user_id": user("$"),
            "username": "$account.acct",
            "created_at": "$created_at",
            "text": f"coalesce({_status_text('$reblog.')}, {_status_text('$')})",
            "retweet_id": post("$reblog."),
            "retweet_user_id": user("$reblog."),
            "quote_id": f"coalesce({post(quoted)}, $quote.quoted_status_id, {post('$quote.')})",
            "quote_user_id": f"coalesce({user(quoted)}, {user('$quote.')})",
            "reply_id": "$in_reply_to_id",
            "reply_user_id": replied_to,
            "lang": "coalesce($language, $reblog.language)",
            "source": "$application.name",
            PARENT_TEXT: f"coalesce({', '.join(parents)})",
            OTHER_USER_ID: _other_account("$uri", user("$")) if by_address else "null",
            REVISION: "epoch_us(try_cast($edited_at as timestamptz))",
            PROBLEM: f"if($visibility = 'direct', '{DIRECT_MESSAGE}', null)",
            # Only the answering server's own accounts have no server in their name.
            SERVER: f"if(contains($account.acct, '@'), null, {_host('$account.url')})",
        },
    )


# A newer account has a number in its address, and its name only in a post's link.
_ACTOR = f"""coalesce(
    if($type = 'Create' and contains($actor, '/ap/users/'), {_account("$object.url")}, null),
    {_account("$actor")}
)"""
_ACTIVITY = {
    "user_id": f"coalesce({_ACTOR}, $actor)",
    "username": f"if({_ACTOR} = {_account('$actor')} and contains($actor, '/ap/'), null, {_ACTOR})",
    OTHER_USER_ID: _other_account("$actor", _ACTOR),
    "created_at": "coalesce($published, $object.published)",
    "text": _text(
        "$object.content", "$object.summary", """nullif(contains($object.tag, '"Emoji"'), false)"""
    ),
}
_BOOSTED = "coalesce($object.id, $object)"
_QUOTED = "coalesce($object.quote, $object.quoteUri, $object.quoteUrl)"
_IS_DIRECT = "$to is not null and not regexp_matches(concat($to, $cc), 'Public|/followers')"

OUTBOX = [
    Format(
        "mastodon_outbox",
        when="$actor is not null and $type = 'Announce'",
        columns={
            **_ACTIVITY,
            "id": "$id",
            "retweet_id": _BOOSTED,
            # A boost is copied to the author first, whose address other software keeps apart.
            "retweet_user_id": f"coalesce({_account(_BOOSTED)}, "
            f"if(contains($cc[0], '/followers'), null, {_account('$cc[0]')}))",
        },
    ),
    Format(
        "mastodon_outbox",
        when="$actor is not null and $type = 'Create'",
        columns={
            **_ACTIVITY,
            "id": "$object.id",
            "quote_id": _QUOTED,
            "quote_user_id": _account(_QUOTED),
            "reply_id": "$object.inReplyTo",
            "reply_user_id": _account("$object.inReplyTo"),
            "lang": "json_keys($object.contentMap)[1]",
            PROBLEM: f"if({_IS_DIRECT}, '{DIRECT_MESSAGE}', null)",
        },
    ),
    Format(
        "mastodon_outbox",
        when="$actor is not null and $type in ('Delete', 'Update', 'Undo', 'Like', 'Follow')",
        columns={PROBLEM: f"'{NOTICE}'"},
    ),
]

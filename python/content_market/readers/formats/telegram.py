"""The messages of Telegram Desktop's JSON export, each with the chat that it is in."""

from content_market.readers.formats.mapping import Format
from content_market.readers.names import (
    DIRECT_MESSAGE,
    KIND,
    NOTICE,
    PROBLEM,
    REVISION,
    TOPIC_OPENED,
)

# Each chat numbers its own messages.
_PARENT_CHAT = r"coalesce(regexp_extract($message.reply_to_peer_id, '\d+'), $chat.id)"
# A text with links or bold words is a list, of strings and of objects with a `text`.
_PIECES = """array_to_string(list_transform(
    from_json($message.text, '["json"]'),
    lambda piece: coalesce(piece ->> 'text', piece ->> '$')
), '')"""

MESSAGES = Format(
    "telegram",
    when="$chat.type is not null and $message.type is not null",
    columns={
        "id": "$chat.id || '/' || $message.id",
        "user_id": "coalesce($message.from_id, 'channel' || $chat.id)",
        # An export has no handles, and older ones name a forward's source by its name alone.
        "username": "$message.from",
        "created_at": "coalesce($message.date_unixtime, $message.date)",
        "text": f"if($message.text[0] is null, $message.text, {_PIECES})",
        # The name is null where the account has been deleted.
        KIND: """if(contains(json, '"forwarded_from"'), 'retweet', null)""",
        "retweet_user_id": "$message.forwarded_from_id",
        "retweet_username": "$message.forwarded_from",
        "reply_id": f"{_PARENT_CHAT} || '/' || $message.reply_to_message_id",
        "chat": "$chat.id",
        REVISION: "$message.edited_unixtime",
        PROBLEM: f"""case
            when not regexp_matches($chat.type, 'group|channel') then '{DIRECT_MESSAGE}'
            when $message.action = 'topic_created' then '{TOPIC_OPENED}'
            when $message.type != 'message' then '{NOTICE}'
        end""",
    },
)

"""Where the posts are, and how to read them."""

import re
from typing import Any, Literal

from pydantic import Field, field_validator

from content_market.common.errors import UserError
from content_market.settings.types import Names, SettingsGroup

PASSWORD_VARIABLE = "CONTENT_MARKET_MONGO_PASSWORD"

REQUIRED_COLUMNS = ("id", "user_id", "created_at", "text")
OPTIONAL_COLUMNS = (
    *("retweet_id", "retweet_user_id", "quote_id", "quote_user_id", "reply_id", "reply_user_id"),
    *("retweet_username", "quote_username", "reply_username"),
    *("username", "lang", "source", "topic", "latitude", "longitude"),
)
_MAPPABLE = (
    *REQUIRED_COLUMNS,
    *OPTIONAL_COLUMNS,
    *("kind", "is_retweet", "is_quote", "is_reply", "is_advert", "time", "timezone"),
    *("parent_id", "parent_user_id", "parent_username", "parent_text", "rank", "follows_user_id"),
)

# A password follows the user's name, or sits in an option such as tlsCertificateKeyFilePassword.
_SECRET = re.compile(r"://[^/:]*:.*@|://.*[?&;,]\w*(password=|=\w*token(:|%3a))", re.I | re.S)


def refuse_password(text: str) -> None:
    """Raise if `text` holds a URL with a password. The message never repeats the URL."""
    if _SECRET.search(text):
        raise UserError(
            "The input URL holds a password, and dbt writes its settings to its log. "
            f"Use mongodb://user@host/database, and put the password in {PASSWORD_VARIABLE}."
        )


def is_mongo_url(text: str) -> bool:
    return text.lower().startswith(("mongodb://", "mongodb+srv://"))


class InputSettings(SettingsGroup):
    """Where the posts are, and how to read them."""

    input: str | None = Field(
        None, description="A file, folder, glob or `mongodb://` URL. Without one, the demo."
    )
    columns: dict[str, str] = Field(
        {}, description="The input's names for our columns, such as `{id: key, text: message}`."
    )
    date_order: Literal["auto", "day_first", "month_first"] = Field(
        "auto",
        description="How to read a date such as 01/02/2024. `auto` goes by the other dates in its "
        "file, and stops if they do not settle it.",
    )
    encoding: str | None = Field(
        None, description="The encoding of CSV input that is not Unicode, such as `cp1252`."
    )
    post_collections: Names = Field(
        [
            "original_tweets",
            "quotes_of_in_community",
            "quotes_of_out_community",
            "retweets_of_in_community",
            "retweets_of_out_community",
        ],
        description="The MongoDB collections that hold posts.",
    )
    user_collections: Names = Field(
        ["community_info", "users"],
        description="The MongoDB collections, or their exported files, that list the members.",
    )
    profile_collections: Names = Field(
        ["user_info"],
        description="The MongoDB collections, or their exported files, that describe users. They "
        "list the members only when nothing else does.",
    )

    @field_validator("input")
    @classmethod
    def _no_password(cls, place: str | None) -> str | None:
        refuse_password(place or "")
        return place

    @field_validator("columns")
    @classmethod
    def _our_names_first(cls, columns: dict[str, str]) -> dict[str, str]:
        """Take the pairs either way round, since only one way can be meant."""
        for pairs in (columns, {theirs: ours for ours, theirs in columns.items()}):
            if set(pairs) <= set(_MAPPABLE):
                return pairs
        raise ValueError(f"write {{our name: your name}}, with our names: {', '.join(_MAPPABLE)}")

    @field_validator("encoding")
    @classmethod
    def _known_encoding(cls, encoding: Any) -> Any:
        try:
            "a".encode(encoding or "utf-8")
        except LookupError:
            raise ValueError("use an encoding's name, such as cp1252, cp1251 or gbk") from None
        return encoding

"""A seeded community with known kinds and parents, and its posts as each collector writes them."""

import json
import random
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

PARIS = ZoneInfo("Europe/Paris")


@dataclass(frozen=True)
class User:
    id: str
    handle: str

    @property
    def display(self):
        return f"Account of {self.handle}"


@dataclass(frozen=True)
class Post:
    user: User
    at: datetime
    kind: str
    words: str
    parent: "Post | None"

    @property
    def id(self):
        return str((int(self.at.timestamp() * 1000) - 1288834974657 << 22) + 123_457)

    @property
    def text(self):
        if self.kind == "retweet":
            return f"RT @{self.parent.user.handle}: {self.parent.words}"
        is_addressed = self.kind == "reply" and self.parent.user != self.user
        return f"@{self.parent.user.handle} {self.words}" if is_addressed else self.words

    @property
    def url(self):
        return f"https://twitter.com/{self.user.handle}/status/{self.id}"

    @property
    def epoch(self):
        return int(self.at.timestamp())

    @property
    def wall(self):
        return f"{self.at:%Y-%m-%d %H:%M:%S}"

    @property
    def twitter_time(self):
        return f"{self.at:%a %b %d %H:%M:%S +0000 %Y}"

    @property
    def thread(self):
        return self.parent.id if self.kind == "reply" else self.id

    def of(self, kinds, field, otherwise=None):
        """A field of the parent, if this post is of one of these kinds."""
        if self.kind not in kinds:
            return otherwise
        user = self.parent.user
        return {"user_id": user.id, "handle": user.handle}.get(field) or getattr(self.parent, field)


def community(seed=0, kinds=("original", "retweet", "quote", "reply"), size=40):
    """The posts run across the night in March 2022 on which Europe's clocks changed."""
    draw = random.Random(seed)
    users = [User(str(700100200300400501 + 11 * n), f"User_{n}") for n in range(5)]
    posts = []
    for number in range(size):
        kind = "original" if number < len(users) else kinds[number % len(kinds)]
        parent = None if kind == "original" else draw.choice([p for p in posts if not p.parent])
        at = datetime(2022, 3, 24, 9, 1, tzinfo=UTC) + timedelta(minutes=187 * number)
        user = users[number] if number < len(users) else draw.choice(users)
        posts.append(Post(user, at, kind, f'The "ferry", café note {number}', parent))
    return posts


def twarc1(post):
    shared = ("retweet", "quote")
    return {
        "id": post.id,
        "created_at": post.twitter_time,
        "user_screen_name": post.user.handle,
        "text": post.of("retweet", "words", post.text),
        "tweet_type": post.kind,
        "in_reply_to_status_id": post.of("reply", "id"),
        "in_reply_to_user_id": post.of("reply", "user_id"),
        "retweet_or_quote_id": post.of(shared, "id"),
        "retweet_or_quote_screen_name": post.of(shared, "handle"),
        "retweet_or_quote_user_id": post.of(shared, "user_id"),
        "user_id": post.user.id,
        "user_name": post.user.display,
        "user_time_zone": "Pacific Time (US & Canada)",
    }


def academictwitter(post):
    shared = ("retweet", "quote")
    return {
        "": post.epoch % 1000,
        "tweet_id": post.id,
        "user_username": post.user.handle,
        "text": post.text,
        "conversation_id": post.thread,
        "author_id": post.user.id,
        "created_at": f"{post.at:%Y-%m-%dT%H:%M:%S.000Z}",
        "in_reply_to_user_id": post.of("reply", "user_id", "NA"),
        "user_name": post.user.display,
        "user_created_at": "2010-01-01T10:00:00.000Z",
        "sourcetweet_type": {"retweet": "retweeted", "quote": "quoted"}.get(post.kind, "NA"),
        "sourcetweet_id": post.of(shared, "id", "NA"),
        "sourcetweet_text": post.of(shared, "words", "NA"),
        "sourcetweet_author_id": post.of(shared, "user_id", "NA"),
    }


def tweepy(post):
    word = {"retweet": "retweeted", "quote": "quoted", "reply": "replied_to"}.get(post.kind)
    parents = word and f"[<ReferencedTweet id={post.parent.id} type='{word}'>]"
    basics = {"id": post.id, "author_id": post.user.id, "created_at": str(post.at)}
    return {**basics, "text": post.text, "referenced_tweets": parents}


def fourcat(post):
    flags = {"is_retweet": "retweet", "is_quote_tweet": "quote", "is_reply": "reply"}
    return {
        "id": post.id,
        "thread_id": post.thread,
        "timestamp": post.wall,
        "unix_timestamp": post.epoch,
        "body": post.text,
        "author": post.user.handle,
        "author_fullname": post.user.display,
        "author_id": post.user.id,
        **{flag: "yes" if post.kind == kind else "no" for flag, kind in flags.items()},
        "retweeted_user": post.of("retweet", "handle"),
        "quote_author": post.of("quote", "handle"),
        "replied_author": post.of("reply", "handle"),
    }


def tcat(post):
    return {
        "id": post.id,
        "time": post.epoch,
        "created_at": post.wall,
        "from_user_name": post.user.handle,
        "text": post.text,
        "to_user_name": post.of("reply", "handle"),
        "in_reply_to_status_id": post.of("reply", "id", 0),
        "quoted_status_id": post.of("quote", "id"),
        "from_user_id": post.user.id,
        "from_user_realname": post.user.display,
        "from_user_timezone": "Amsterdam",
    }


def tags(post):
    return {
        "id_str": f"{int(post.id):.5E}",
        "from_user": post.user.handle,
        "text": post.text,
        "created_at": post.twitter_time,
        "time": f"{post.at.astimezone(PARIS):%d/%m/%Y %H:%M:%S}",
        "in_reply_to_user_id_str": post.of("reply", "user_id"),
        "in_reply_to_screen_name": post.of("reply", "handle"),
        "from_user_id_str": post.user.id,
        "in_reply_to_status_id_str": post.of("reply", "id"),
        "status_url": f"http://twitter.com/{post.user.handle}/statuses/{post.id}",
        "entities_str": '{"hashtags":[]}',
    }


def twint(post):
    """On Windows, and with the offset of the day on which it ran."""
    local, is_addressed = post.at.astimezone(PARIS), post.text.startswith("@")
    return {
        "id": post.id,
        "conversation_id": post.thread,
        "created_at": f"{local:%Y-%m-%d %H:%M:%S} Romance Standard Time",
        "date": f"{local:%Y-%m-%d}",
        "time": f"{local:%H:%M:%S}",
        "timezone": "+0200",
        "user_id": post.user.id,
        "username": post.user.handle.lower(),
        "name": post.user.display,
        "tweet": post.text,
        "retweet": post.kind == "retweet",
        "quote_url": post.of("quote", "url"),
        "user_rt_id": post.of("retweet", "user_id"),
        "user_rt": post.of("retweet", "words"),
        "retweet_id": post.of("retweet", "id"),
        "reply_to": [{"screen_name": "x", "id": post.parent.user.id}] if is_addressed else [],
    }


def older_twint(post):
    """A retweet is its parent's row."""
    row = post.parent if post.kind == "retweet" else post
    named = [row.user, *([row.parent.user] if row.kind == "reply" else [])]
    return twint(row) | {
        "created_at": row.epoch * 1000,
        "timezone": "CEST",
        "retweet": row is not post,
        "user_rt_id": post.user.id if row is not post else None,
        "user_rt": post.user.handle if row is not post else None,
        "retweet_id": post.id if row is not post else None,
        "reply_to": [{"user_id": user.id, "username": user.handle} for user in named],
    }


def snscrape(post):
    def user(who):
        return {"username": who.handle, "id": int(who.id), "displayname": who.display}

    def parent(kind):
        return snscrape(post.parent) if post.kind == kind else None

    return {
        "_type": "snscrape.modules.twitter.Tweet",
        "url": post.url,
        "date": post.at.isoformat(),
        "rawContent": post.text,
        "id": int(post.id),
        "user": user(post.user),
        "retweetedTweet": parent("retweet"),
        "quotedTweet": parent("quote"),
        "inReplyToTweetId": int(post.parent.id) if post.kind == "reply" else None,
        "inReplyToUser": user(post.parent.user) if post.kind == "reply" else None,
    }


def minet(post):
    return {
        "id": post.id,
        "timestamp_utc": post.epoch,
        "local_time": f"{post.at.astimezone(PARIS):%Y-%m-%dT%H:%M:%S}",
        "user_screen_name": post.user.handle,
        "text": post.text,
        "to_username": post.of("reply", "handle"),
        "to_userid": post.of("reply", "user_id"),
        "to_tweetid": post.of("reply", "id"),
        "user_id": post.user.id,
        "user_name": post.user.display,
        "collected_via": "scraping",
        **{f"retweeted_{field}": post.of("retweet", field) for field in ("id", "user_id")},
        **{f"quoted_{field}": post.of("quote", field) for field in ("id", "user_id")},
    }


def apify(post):
    return {
        "type": "tweet",
        "id": post.id,
        "twitterUrl": post.url,
        "text": post.text,
        "fullText": post.text[:9],
        "createdAt": post.twitter_time,
        "isReply": post.kind == "reply",
        "inReplyToId": post.of("reply", "id", ""),
        "author": {"userName": post.user.handle, "id": post.user.id, "name": post.user.display},
        "isRetweet": post.kind == "retweet",
        "isQuote": post.kind == "quote",
        **({post.kind: apify(post.parent)} if post.kind in ("retweet", "quote") else {}),
    }


def flattened(record, mark, prefix=""):
    """As Apify's CSV and pandas' json_normalize write nested records."""
    flat = {}
    for key, value in record.items():
        is_nested = isinstance(value, dict)
        flat |= flattened(value, mark, prefix + key + mark) if is_nested else {prefix + key: value}
    return flat


def reddit(post):
    def short(other):
        return f"k{other.epoch:x}"

    record = {"id": short(post), "author": post.user.handle, "subreddit": "ferries", "score": 1}
    if post.kind == "reply":
        parent = f"t3_{short(post.parent)}"
        fields = {"body": post.words, "parent_id": parent, "link_id": parent}
        return record | fields | {"created_utc": str(post.epoch)}
    crosspost = {"crosspost_parent": f"t3_{short(post.parent)}"} if post.parent else {}
    fields = {"title": post.words, "selftext": "[removed]", "media_embed": {}}
    return record | fields | crosspost | {"created_utc": float(post.epoch)}


def telegram(posts, *, has_source_ids):
    """A group's export. Older ones name the source of a forward, and have only the wall clock."""
    messages = [
        {"id": 1, "type": "service", "date": "2022-03-01T10:00:00", "action": "pin_message"}
    ]
    for post in posts:
        message = {"id": post.epoch, "type": "message", "date": f"{post.at:%Y-%m-%dT%H:%M:%S}"}
        message |= {"date_unixtime": str(post.epoch), "from": post.user.display}
        message |= {
            "from_id": f"user{post.user.id}",
            "text": post.of("retweet", "words", post.words),
        }
        if post.kind == "retweet":
            message["forwarded_from"] = post.parent.user.display
            message |= {"forwarded_from_id": f"user{post.parent.user.id}"} if has_source_ids else {}
        if post.kind == "reply":
            message["reply_to_message_id"] = post.parent.epoch
        messages.append(message)
    return {"name": "Ferries", "type": "public_supergroup", "id": 55, "messages": messages}


def unknown(post):
    """A collector that nobody has described, with a type column and a column for the zone."""
    local = post.at.astimezone(PARIS)
    return {
        "Handle": post.user.handle,
        "User Name": post.user.display,
        "Date": f"{local:%d.%m.%Y}",
        "Time": f"{local:%H:%M}",
        "Timezone": f"{local:%Z}",
        "Content": post.words,
        "Post Type": post.kind.title(),
        "Parent Author": post.parent and f"@{post.parent.user.handle}",
    }


def as_json(value):
    return json.dumps(value, indent=1, ensure_ascii=False)

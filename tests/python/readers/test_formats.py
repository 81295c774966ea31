"""Each JSON format and export, on records with known answers."""

import gzip
import json

import pytest

from readers.samples import LONG_ID, NOON, as_lines, post, tweet

LINKS = ["retweet_id", "retweet_user_id", "quote_id", "quote_user_id", "reply_id", "reply_user_id"]
AT = f"{NOON.isoformat()}.000Z"


def test_v1_gives_full_texts_and_parents_but_no_row_for_a_carried_parent(read):
    parent = tweet(90, user=9, text="cut…", extended_tweet={"full_text": "the whole text"})
    found = read(
        {
            "2024/03/stream": [
                tweet(1, text="RT @name9: cut…", retweeted_status=parent),
                tweet(2, full_text="so true", quoted_status=parent),
                tweet(3, in_reply_to_status_id=90, in_reply_to_user_id=9),
                tweet(4, in_reply_to_user_id=9, source='<a href="x">Web App</a>'),
                tweet(
                    5, id=float(LONG_ID), id_str=str(LONG_ID), coordinates={"coordinates": [2, 48]}
                ),
            ]
        }
    )
    assert found.filled("post_id", "text", *LINKS, "parent_text", "app", "latitude") == [
        {"post_id": "1", "text": "RT @name9: cut…", "retweet_id": "90", "retweet_user_id": "9"}
        | {"parent_text": "the whole text"},
        {"post_id": str(LONG_ID), "text": "post 5", "latitude": 48},
        {"post_id": "2", "text": "so true", "quote_id": "90", "quote_user_id": "9"}
        | {"parent_text": "the whole text"},
        {"post_id": "3", "text": "post 3", "reply_id": "90", "reply_user_id": "9"},
        {"post_id": "4", "text": "post 4", "app": "Web App"},
    ]
    assert set(found.posts.select("user_id", "username", "created_at").rows()) == {
        ("7", "name7", NOON)
    }


TWEETS = [tweet(number, text='a "} ] [ {" \\') for number in range(10, 30)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", json.dumps(TWEETS)),
        ("a.json", json.dumps(TWEETS, indent=2)),
        ("a.json", "".join(json.dumps(record, indent=2) for record in TWEETS)),
        ("a.json", json.dumps({"statuses": TWEETS, "search_metadata": {}})),
        ("a.jsonl", as_lines([TWEETS[:10], TWEETS[10:]])),
        ("a.jsonl", as_lines(TWEETS).replace("\n", "\r\n\r\n").encode("utf-16")),
        ("a.txt", as_lines(TWEETS).strip().encode("utf-8-sig")),
        ("a.GZ", gzip.compress(as_lines(TWEETS).encode(), mtime=0)),
    ],
    ids=range(8),
)
def test_every_way_to_lay_out_json_gives_the_same_posts(read, small_batches, name, content):
    found = read({name: content})
    assert found.records.height == 20
    assert found.posts.select("post_id", "text").rows() == [
        (t["id_str"], t["text"]) for t in TWEETS
    ]


def test_v2_joins_a_page_to_what_it_includes(read):
    def v2(number, kind, parent, **fields):
        links = [{"type": kind, "id": parent}]
        basics = {"id": number, "author_id": "7", "created_at": AT, "text": "cut…"}
        return {**basics, "referenced_tweets": links, **fields}

    includes = {
        "users": [{"id": "7", "username": "name7"}],
        "tweets": [{"id": "90", "author_id": "9", "text": "cut…", "note_tweet": {"text": "long"}}],
    }
    deleted = v2("2", "retweeted", "80", entities={"mentions": [{"start": 3, "id": "8"}]})
    found = read(
        {
            "a.jsonl": [
                {"data": [v2("1", "retweeted", "90"), deleted], "includes": includes},
                {"data": v2("3", "quoted", "90", note_tweet={"text": "own"}), "includes": includes},
                {"data": [v2("4", "replied_to", "90", in_reply_to_user_id="9")]},
                {"meta": {"result_count": 0}},
            ]
        }
    )
    assert found.filled(*LINKS, "parent_text", "username") == [
        {"retweet_id": "90", "retweet_user_id": "9", "parent_text": "long", "username": "name7"},
        {"retweet_id": "80", "retweet_user_id": "8", "username": "name7"},
        {"quote_id": "90", "quote_user_id": "9", "parent_text": "long", "username": "name7"},
        {"reply_id": "90", "reply_user_id": "9"},
    ]
    assert found.posts["text"][2] == "own"
    assert found.problems == [(4, "notice")]


def test_an_x_archive_takes_its_author_from_the_account_file(read):
    def part(name, records):
        return f"window.YTD.{name}.part0 = {json.dumps(records, indent=2)}"

    def archived(number, text, *mentions):
        entities = {"user_mentions": [{"screen_name": n, "id_str": i} for n, i in mentions]}
        return {
            "tweet": {"id_str": number, "created_at": AT, "full_text": text, "entities": entities}
        }

    tweets = [
        archived("1", "RT @Nine: hello", ("Nine", "9")),
        archived("2", "RT @Gone: hello", ("Gone", "-1")),
        archived("3", "hello @Nine", ("Nine", "9")),
    ]
    found = read(
        {
            "data/tweets.js": part("tweets", tweets),
            "data/deleted-tweets.js": part("deleted_tweets", [archived("4", "oops")]),
            "data/account.js": part("account", [{"account": {"username": "me", "accountId": "7"}}]),
            "other/tweets.js": part("tweets", [archived("5", "another archive")]),
        }
    )
    assert found.posts.select("user_id", "retweet_user_id", "parent_username").rows() == [
        ("7", "9", "Nine"),
        ("7", None, "Gone"),
        ("7", None, None),
        ("archive:other/tweets", None, None),
    ]


def test_zeeschuimer_finds_a_parent_inside_its_wrapper(read):
    def captured(number, user, **legacy):
        fields = {"created_at": tweet()["created_at"], "full_text": "cut…", "user_id_str": user}
        return {"rest_id": number, "legacy": {**fields, **legacy}}

    note = {"note_tweet": {"note_tweet_results": {"result": {"text": "long"}}}}
    shared = {"result": {"tweet": captured("90", "9") | note}}
    found = read({"a.ndjson": [{"data": captured("1", "7", retweeted_status_result=shared)}]})
    assert found.filled("user_id", *LINKS, "parent_text") == [
        {"user_id": "7", "retweet_id": "90", "retweet_user_id": "9", "parent_text": "long"}
    ]


def test_a_bluesky_repost_is_the_same_post_in_a_feed_and_in_jetstream(read):
    uri = "at://did:plc:nine/app.bsky.feed.post/k"
    view = {"uri": uri, "author": {"did": "did:plc:nine"}, "record": {"text": "hi"}}
    item = {"post": view, "reason": {"by": {"did": "did:plc:seven"}, "indexedAt": AT}}

    def event(collection, operation="create"):
        record = {"createdAt": AT, "subject": {"uri": uri}}
        commit = {"operation": operation, "collection": collection, "rkey": "r", "record": record}
        return {"did": "did:plc:seven", "kind": "commit", "commit": commit}

    others = [event("app.bsky.feed.like")] * 9 + [event("app.bsky.feed.post", "delete")]
    found = read(
        {"feed.json": [{"feed": [item]}], "stream.jsonl": [event("app.bsky.feed.repost"), *others]}
    )
    fields = ["user_id", "created_at", "retweet_id", "retweet_user_id"]
    assert found.posts.select(fields).rows() == [("did:plc:seven", NOON, uri, "did:plc:nine")] * 2
    assert found.posts["post_id"].n_unique() == 1
    assert [problem for _, problem in found.problems] == ["notice"] * 10


def status(number, server="one.example", **fields):
    account = {"id": "7", "acct": "me", "url": f"https://{server}/@me"}
    uri = f"https://{server}/users/me/statuses/{number}"
    return {"id": number, "uri": uri, "created_at": AT, "account": account, **fields}


def test_mastodon_statuses_lose_their_markup_and_direct_messages(read):
    html = '<p>one<br/>two &amp; <a href="x">#<span>tag</span></a></p><p>three</p>'
    statuses = [
        status("1", content=html),
        status("2", content="", reblog=status("90", content="<p>shared</p>")),
        status("3", content="<p>secret</p>", visibility="direct"),
    ]
    found = read({"a.json": json.dumps(statuses)})
    assert found.filled("post_id", "text", "retweet_id") == [
        {"post_id": "1", "text": "one\ntwo &amp; #tag\nthree"},
        {"post_id": "2", "text": "shared", "retweet_id": "90"},
    ]
    assert found.problems == [(1, "direct message")]
    assert "secret" not in found.records.write_json()


def test_ids_from_two_mastodon_servers_do_not_clash(read):
    found = read({"a.jsonl": [status("1"), status("1", server="two.example")]})
    assert found.posts["user_id"].to_list() == ["me@one.example", "me@two.example"]
    assert found.posts["post_id"].n_unique() == 2


def test_a_mastodon_outbox_agrees_with_the_api(read, small_batches):
    me, parent = "https://one.example/users/me", "https://two.example/users/you/statuses/90"
    basics = {"actor": me, "published": AT, "to": ["https://www.w3.org/ns/activitystreams#Public"]}
    note = {"id": f"{me}/statuses/1", "content": "<p>hi</p>", "contentMap": {"en": "<p>hi</p>"}}
    items = [
        {**basics, "type": "Create", "object": note | {"inReplyTo": parent}},
        {**basics, "type": "Announce", "id": f"{me}/statuses/2/activity", "object": parent},
        {**basics, "type": "Create", "object": note, "to": ["https://two.example/users/you"]},
    ]
    outbox = json.dumps({"id": "outbox.json", "totalItems": 3, "orderedItems": items})
    found = read({"outbox.json": outbox})
    assert found.filled("user_id", "text", "lang", *LINKS) == [
        {"user_id": "me@one.example", "text": "hi", "lang": "en"}
        | {"reply_id": parent, "reply_user_id": "you@two.example"},
        {"user_id": "me@one.example", "text": ""}
        | {"retweet_id": parent, "retweet_user_id": "you@two.example"},
    ]
    assert found.problems == [(1, "direct message")]
    both = read({"statuses.jsonl": [status("1")]}).posts
    assert both.filter(post_id=note["id"])["user_id"].to_list() == ["me@one.example"] * 2


def test_rtweet_ids_lose_their_x_and_its_times_are_utc(read):
    row = {
        "user_id": "x7",
        "status_id": f"x{LONG_ID}",
        "created_at": str(NOON),
        "text": "cut…",
        "reply_to_status_id": "NA",
        "is_retweet": "TRUE",
        "retweet_status_id": "x90",
        "retweet_user_id": "x9",
        "retweet_text": "whole",
    }
    found = read({"a.csv": [row]}, timezone="Asia/Tokyo")
    assert found.filled("post_id", "user_id", "created_at", *LINKS, "parent_text") == [
        {"post_id": str(LONG_ID), "user_id": "7", "created_at": NOON}
        | {"retweet_id": "90", "retweet_user_id": "9", "parent_text": "whole"}
    ]


def test_a_plain_record_with_an_author_id_keeps_its_retweet(read):
    record = post(1, retweet_id="90", conversation_id="1", public_metrics={"like_count": 1})
    record["author_id"] = record.pop("user_id")
    assert read({"a.jsonl": [record]}).filled("user_id", "retweet_id") == [
        {"user_id": "7", "retweet_id": "90"}
    ]


def test_the_columns_setting_reaches_nested_fields(read):
    record = {"key": 1, "who": {"number": 7}, "when": AT, "says": "hi"}
    columns = {"id": "key", "user_id": "who.number", "created_at": "when", "text": "says"}
    found = read({"a.jsonl": [record]}, columns=columns)
    assert found.posts.select("post_id", "user_id", "created_at", "text").rows() == [
        ("1", "7", NOON, "hi")
    ]

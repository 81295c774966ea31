"""Each collector's files give the posts, kinds and parents that were planted in them."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market.common.errors import UserError
from content_market.readers.opening import zstd
from readers import community as written
from readers.community import as_json, community, flattened
from readers.samples import NOON, as_lines, post, read_into, write

HERE = Path(__file__).parent
ALL = ("original", "retweet", "quote", "reply")
NO_QUOTES = ("original", "retweet", "reply")


def rows(row):
    return lambda posts: list(map(row, posts))


def packed_as_pushshift(posts):
    """In two frames, each of which asks for a window of 2 GB."""
    frames = []
    for half in (posts[:20], posts[20:]):
        packer = zstd.ZstdCompressor(
            options={
                zstd.CompressionParameter.window_log: 31,
                zstd.CompressionParameter.compression_level: 1,
            }
        )
        frames += [packer.compress(as_lines(map(written.reddit, half)).encode()), packer.flush()]
    return b"".join(frames)


def whole_account(posts):
    chats = [written.telegram(part, has_source_ids=True) for part in (posts, [])]
    return as_json({"about": "Your data", "chats": {"about": "Chats", "list": chats}})


# For each file: its format, the kinds that it can hold, and how it is written.
LAYOUTS = {
    "twarc1.csv": ("twarc1_csv", ALL, rows(written.twarc1)),
    "tidy.csv": ("academictwitter", ALL, rows(written.academictwitter)),
    "tweepy.csv": ("twitter_v2", ALL, rows(written.tweepy)),
    "4cat.csv": ("4cat", ALL, rows(written.fourcat)),
    "tcat.csv": ("dmi_tcat", ALL, rows(written.tcat)),
    "tags.csv": ("tags", NO_QUOTES, rows(written.tags)),
    "tags.xlsx": ("tags", NO_QUOTES, rows(written.tags)),
    "twint.csv": ("twint", ALL, rows(written.twint)),
    "twint.json": ("twint", ALL, rows(written.twint)),
    "older_twint.csv": ("twint", ALL, rows(written.older_twint)),
    "snscrape.jsonl": ("snscrape", ALL, rows(written.snscrape)),
    "snscrape.csv": ("snscrape", ALL, rows(written.snscrape)),
    "snscrape.parquet": ("snscrape", ALL, rows(written.snscrape)),
    "normalized.csv": ("snscrape", ALL, rows(lambda one: flattened(written.snscrape(one), "."))),
    "minet.csv": ("minet_twitter", ALL, rows(written.minet)),
    "apify.json": ("apify", ALL, lambda posts: as_json(rows(written.apify)(posts))),
    "apify.csv": ("apify", ALL, rows(lambda one: flattened(written.apify(one), "/"))),
    "RC_2022-03.zst": ("reddit", ("original", "quote", "reply"), packed_as_pushshift),
    "reddit.csv": ("reddit", ("original", "reply"), rows(written.reddit)),
    "praw.csv": (
        "reddit",
        ("original", "reply"),
        rows(
            lambda one: {
                {"id": "comment_id", "body": "text", "title": "text"}.get(name, name): cell
                for name, cell in written.reddit(one).items()
                if name != "selftext"
            }
        ),
    ),
    "result.json": ("telegram", NO_QUOTES, whole_account),
    "older.json": (
        "telegram",
        NO_QUOTES,
        lambda posts: json.dumps(written.telegram(posts, has_source_ids=False)) + "\n",
    ),
    "unknown.csv": ("csv", ALL, rows(written.unknown)),
}


def graph(found):
    """Each post's time and kind, and the time of the first post of its user and of its parent's."""
    linked = found.models()["int_linked_posts"].sort("created_at")
    firsts = dict(linked.group_by("user_id").agg(pl.min("created_at")).rows())
    columns = linked.select("created_at", "kind", "user_id", "parent_user_id")
    return [
        (at, kind, firsts[user], firsts.get(parent)) for at, kind, user, parent in columns.rows()
    ]


def planted(posts):
    firsts = {one.user: one.at.replace(tzinfo=None) for one in reversed(posts)}
    return [
        (
            one.at.replace(tzinfo=None),
            one.kind,
            firsts[one.user],
            one.parent and firsts[one.parent.user],
        )
        for one in posts
    ]


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_collectors_file_gives_the_planted_posts_in_any_study_zone(read, name):
    format_, kinds, content = LAYOUTS[name]
    posts = community(len(name), kinds)
    found = read({name: content(posts)}, timezone="Asia/Tokyo")
    assert found.files.select("format", "note").rows() == [(format_, None)]
    assert graph(found) == planted(posts)
    assert not found.posts["parent_username"].str.contains("{", literal=True).any()
    own = found.posts.filter(kind="original")
    assert set(own["text"]) == {one.words for one in posts if not one.parent}


SAMPLES = pl.read_csv(HERE / "collectors" / "expected.csv")


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """A folder of `collectors` as its posts: read, merged and linked."""

    def linked(name):
        found = read_into(
            tmp_path_factory.mktemp("out"),
            HERE / "collectors" / name,
            timezone="Asia/Tokyo" if name in IN_ANY_ZONE else "UTC",
        )
        return found.models()["int_posts"].sort("created_at", "post_id")

    return linked


IN_ANY_ZONE = {"spark_int96", "zeeschuimer_csv", "crowdtangle_csv"}
COUNTED = SAMPLES.drop_nulls("posts").filter(pl.col("name") != "twint_headerless")


@pytest.mark.parametrize("expected", COUNTED.to_dicts(), ids=COUNTED["name"])
def test_a_sample_gives_its_counts(sample, expected):
    posts = sample(expected["name"])
    kinds = [posts.filter(kind=kind).height for kind in ALL]
    span = [f"{time:%Y-%m-%dT%H:%M:%SZ}" for time in posts["created_at"].gather([0, -1])]
    found = [posts.height, *kinds, posts["user_id"].n_unique(), *span]
    assert found == list(expected.values())[1:-1]
    assert not posts["text"].str.contains(r"<U\+|\\x|^b'").any()
    retweets = posts.filter(kind="retweet")
    of_members = retweets["text"].str.contains("^RT @(mara|otto|ines|tobias)")
    if expected["name"] != "minet_bluesky_csv":
        assert retweets["is_parent_member"].to_list() == of_members.to_list()


TEN = datetime(2025, 3, 1, 10)
PARTICULARS = {
    "bluesky_python_sdk": ("clean_text", [f"post {n}" for n in range(7)]),
    "bluesky_short_links": ("clean_text", [None, "Lovely soup recipe"]),
    "compact_times": ("created_at", [TEN, TEN]),
    "jetstream_v2": ("user_id", ["did:plc:ana"] * 7 + ["did:plc:ben"]),
    "mastodon_archive_folder": ("clean_text", ["post 0", "post 1", "post 2"]),
    "mastodon_notification": ("clean_text", ["ferry news"]),
    "mastodon_numeric_actor": ("user_id", ["ana@a.example"] * 3),
    "mastodon_outbox_newline": ("clean_text", ["post 0", "post 1", "post 2", "hi"]),
    "mastodon_text": (
        "clean_text",
        ["ferry news", None, None, "Election results I cannot believe it", "Buy apples pears soon"],
    ),
    "mastodon_two_servers": ("user_id", ["ana@a.example", "cy@c.example", "dee@d.example"]),
    "normalized_v1_csv": ("text", ["Small talk and the ferry strike"]),
    "parquet_binary_extra": ("text", ["a"]),
    "parquet_offset_zone": ("created_at", [TEN]),
    "spark_csv": ("text", ['She said "late" again', 'She said "late, again"', "plain"]),
    "spark_int96": ("created_at", [TEN]),
    "x_archive_long": ("text", ["A long post starts with small talk and ends on the ferry strike"]),
    "x_edits": (["created_at", "text"], [(TEN, "The ferry is cancelled today")]),
    "x_v2_no_expansions": ("parent_user_id", [None, "11", "11"]),
    "x_withheld": ("clean_text", ["The ferry is late", None]),
    "zeeschuimer_csv": (
        ["created_at", "kind", "parent_user_id"],
        [
            (TEN + timedelta(minutes=minute), kind, "11" if minute else None)
            for minute, kind in enumerate(["original", "retweet", "reply", "quote"])
        ],
    ),
    "zeeschuimer_promoted": ("user_id", ["11"]),
    "zeeschuimer_wrapped": ("post_id", ["1", "2"]),
}


@pytest.mark.parametrize("name", SAMPLES.filter(pl.col("posts").is_null())["name"])
def test_a_sample_gives_what_is_right(sample, name):
    columns, expected = PARTICULARS[name]
    found = sample(name).select(columns).rows()
    assert (found if isinstance(columns, list) else [value for (value,) in found]) == expected


def test_links_that_javascript_rounded_point_nowhere_and_the_file_says_so(tmp_path):
    found = read_into(tmp_path, HERE / "collectors" / "hydrator_rounded")
    replies = found.models()["int_posts"].filter(kind="reply")
    assert replies.select("parent_post_id", "is_parent_member").rows() == [(None, True)] * 4
    assert "rounded" in found.files["note"].item()


@pytest.mark.parametrize("name", ["rtweet_0.7.rds", "rtweet_1.0.rds"])
def test_both_layouts_of_rtweet_are_read_as_r_saves_them(tmp_path, name):
    found = read_into(tmp_path, HERE / "rds" / name, timezone="America/Lima")
    first = "1307530654519832571"
    columns = ["user_id", "kind", "parent_post_id", "parent_user_id", "clean_text", "lang"]
    assert found.models()["int_posts"].sort("post_id").select(columns).rows() == [
        ("7", "original", None, None, "Café 🌊", "fr"),
        ("8", "retweet", first, "7", "Café 🌊", "fr"),
        ("9", "quote", first, "7", "So true", "en"),
        ("8", "reply", first, "7", "@ann why?", "en"),
    ]
    assert found.posts["created_at"].to_list() == [NOON + timedelta(minutes=n) for n in range(4)]
    assert found.posts["username"].to_list() == ["ann", "bob", "cy", "bob"]


def test_the_troll_files_go_by_handle_and_have_the_month_first_in_utc(read):
    def row(number, author, post_type, retweet):
        basics = {"external_author_id": "9.06E+17", "author": author, "content": "news"}
        fields = {"publish_date": "10/1/2017 9:58", "post_type": post_type, "retweet": retweet}
        return basics | fields | {"tweet_id": number}

    table = [row(1, "A", "", 0), row(2, "B", "RETWEET", 1), row(3, "B", "QUOTE_TWEET", 1)]
    found = read({"a.csv": table}, timezone="Asia/Tokyo").posts
    assert found.select("user_id", "kind").rows() == [
        ("A", "original"),
        ("B", "retweet"),
        ("B", "quote"),
    ]
    assert set(found["created_at"]) == {datetime(2017, 10, 1, 9, 58)}


def test_crowdtangle_has_an_instagram_caption_under_another_name(read):
    row = {"Account": "The Pier", "User Name": "pier", "Post Created": "2024-03-15 08:30:45 EDT"}
    row |= {"URL": "https://www.instagram.com/p/a/", "Description": "@ann at the pier"}
    assert read({"a.csv": [row]}).filled("user_id", "created_at", "kind", "text") == [
        {"user_id": "pier", "created_at": NOON, "kind": "original", "text": "@ann at the pier"}
    ]


def test_a_parent_that_minet_carries_is_no_post_but_names_its_author(read):
    retweet = community(size=6)[-1]
    table = [
        written.minet(retweet.parent) | {"collected_via": "retweet|quote"},
        written.minet(retweet) | {"retweeted_user_id": None},
    ]
    found = read({"a.csv": table})
    assert found.posts.select("post_id", "retweet_user_id", "parent_text").rows() == [
        (retweet.id, retweet.parent.user.id, retweet.parent.words)
    ]
    assert found.problems == [(2, "carried parent")]


def test_reddits_deleted_accounts_and_notices_are_nobodys_posts(read):
    comment = written.reddit(community(kinds=["reply"])[-1])
    others = [comment | {"author": author} for author in ["[deleted]"] * 9 + ["AutoModerator"]]
    found = read({"a.jsonl": [comment | {"body": "[removed]"}, *others]})
    assert found.posts.select("text", "covariates").rows() == [
        ("", '{"score":"1","subreddit":"ferries"}')
    ]
    assert {problem for _, problem in found.problems} == {"deleted account", "notice"}


def test_telegram_keeps_chats_apart_and_private_ones_unread(read, small_batches):
    def chat(number, kind, *messages):
        basics = {"type": "message", "date": f"{NOON:%Y-%m-%dT%H:%M:%S}", "from_id": "user7"}
        listed = [basics | {"id": place} | message for place, message in enumerate(messages, 1)]
        return {"name": 'a "messages": [', "type": kind, "id": number, "messages": listed}

    pieces = ["See ", {"type": "bold", "text": "this"}, " é"]
    chats = [
        chat(1, "personal_chat", *[{"text": "secret"}] * 20),
        chat(2, "public_channel", {"text": pieces}, {"text": "gone", "forwarded_from": None}),
        chat(
            3,
            "private_supergroup",
            {"type": "service", "action": "topic_created", "text": ""},
            {"text": "in a topic", "reply_to_message_id": 1},
            {"text": "[1]", "reply_to_message_id": 1, "reply_to_peer_id": "channel2"},
        ),
    ]
    export = {"about": "", "chats": {"list": chats[:2]}, "left_chats": {"list": chats[2:]}}
    found = read({"result.json": as_json(export)})
    assert found.posts.select("post_id", "kind", "reply_id", "text").rows() == [
        ("2/1", "original", None, "See this é"),
        ("2/2", "retweet", None, "gone"),
        ("3/2", "original", None, "in a topic"),
        ("3/3", "reply", "2/1", "[1]"),
    ]
    assert "secret" not in found.records.write_json()


def test_a_retweet_of_a_later_version_reaches_the_edited_post(read):
    def version(number, text, **fields):
        history = [str(earlier) for earlier in range(100, number + 1)]
        at = datetime(2025, 3, 1, 10, number - 100, tzinfo=UTC).isoformat()
        basics = {"id": str(number), "author_id": "7", "created_at": at, "text": text}
        return basics | {"edit_history_tweet_ids": history} | fields

    link = [{"type": "retweeted", "id": "101"}]
    retweet = version(105, "RT", author_id="8", referenced_tweets=link, edit_history_tweet_ids=[])
    found = read({"a.jsonl": [version(101, "Short"), version(100, "A long first try"), retweet]})
    posts = found.models()["int_posts"].sort("post_id")
    assert posts.select("post_id", "parent_post_id", "clean_text").rows() == [
        ("100", None, "Short"),
        ("105", "100", "Short"),
    ]
    assert posts["created_at"][0] == TEN


@pytest.mark.parametrize(
    ("columns", "kinds"),
    [
        ({"is_retweet": ["TRUE", "FALSE", "NA"]}, "ROO"),
        ({"retweet": ["1", "0", "0"]}, "ROO"),
        ({"retweet": ["1", "0", "12"]}, "OOO"),
        ({"retweet": ["1", "0", "0"], "like": ["0", "1", "1"]}, "OOO"),
        ({"retweeted": ["true", "false", "false"]}, "OOO"),
        ({"type": ["photo", "repost", "Quote Tweet"]}, "ORQ"),
        ({"parent_id": ["0", "0", "1"]}, "OPP"),
    ],
)
def test_a_flag_or_a_type_gives_the_kind_and_a_count_does_not(read, columns, kinds):
    table = [post(n, **{name: cells[n] for name, cells in columns.items()}) for n in range(3)]
    meant = {"O": "original", "R": "retweet", "Q": "quote", "P": "reply"}
    assert read({"a.csv": table}).posts["kind"].to_list() == [meant[kind] for kind in kinds]


def test_a_post_without_an_id_is_the_same_post_in_every_file_and_spelling(read):
    first, second = ({"user": "ann", "text": "hi", "date": at} for at in (str(NOON), "1710505845"))
    found = read({"a.csv": [first, first | {"text": "ho"}], "b.jsonl": [second]})
    assert found.posts.group_by("post_id").len()["len"].sort().to_list() == [1, 2]


def test_rs_na_is_no_level_of_a_covariate(read):
    found = read({"a.csv": [post(n, ward=ward) for n, ward in enumerate(["NA", "", "None"])]})
    assert found.posts["covariates"].to_list() == [None, None, '{"ward":"None"}']


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.rds", b"id,text", "not a readable RDS file"),
        ("a.csv.zst", zstd.compress(b"id,user_id,created_at,text\n" * 9)[:-5], "cannot be read"),
    ],
)
def test_a_damaged_file_is_named(read, name, content, cause):
    with pytest.raises(UserError, match=f"{name}.*{cause}"):
        read({name: content})


JUNK = [
    "",
    "NA",
    "0",
    "1",
    "x",
    "-1e99",
    "RT @a: b",
    "{'id': 1",
    '{"id": {}}',
    "[]",
    "25:61",
    "é\n",
]


@settings(max_examples=20)
@given(
    st.sampled_from([name for name in LAYOUTS if name.endswith(".csv")]),
    st.randoms(use_true_random=False),
    st.sampled_from(["csv", "jsonl"]),
)
def test_a_mangled_table_is_read_or_refused_in_words(tmp_path_factory, name, draw, suffix):
    _, kinds, write_rows = LAYOUTS[name]
    table = write_rows(community(0, kinds, size=9))
    names = list(dict.fromkeys(key for row in table for key in row))
    lost, spoilt = draw.sample(names, draw.randint(0, 2)), draw.sample(names, 2)
    for row in table:
        row |= {key: draw.choice(JUNK) for key in spoilt}
    table = [{key: cell for key, cell in row.items() if key not in lost} for row in table]
    folder = tmp_path_factory.mktemp("mangled")
    try:
        found = read_into(folder / "out", write(folder / f"a.{suffix}", table))
    except UserError as error:
        assert f"a.{suffix}" in str(error)  # noqa: PT017
    else:
        assert found.records.height == len(table)
        assert (
            not found.posts.select("post_id", "user_id", "created_at", "kind")
            .null_count()
            .sum_horizontal()
            .item()
        )

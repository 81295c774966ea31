import random
from datetime import datetime, timedelta

import polars as pl
from hypothesis import given, settings
from hypothesis import strategies as st

from content_market.events.candidates import find_candidates
from content_market.events.files import read_clusters, read_judgements
from content_market.events.finding import find_events
from content_market.events.labels import Sample, pieces
from content_market.events.source import EventPosts
from content_market.events.terms import proper_names, term_matrix
from content_market.settings.events import EventSettings
from sql_models import Models

START = datetime(2024, 1, 1)
FILLER = [f"w{first}{second}x" for first in "abcdefghijklmno" for second in "abcdefghijklmnopqrst"]


def chatter(chance, count=1500):
    """Four weeks of random words, by day only. Mayor Quill is in a tenth of the posts."""
    for _ in range(count):
        at = START + timedelta(days=chance.randrange(28), hours=chance.uniform(8, 20))
        yield (
            at,
            "Mayor Quill " * (chance.random() < 0.1) + " ".join(chance.sample(FILLER, 7)),
            None,
        )


def story(chance, name, at, phrases, count=30):
    for _ in range(count):
        words = [*chance.sample(phrases, min(3, len(phrases))), *chance.sample(FILLER, 4)]
        yield at + timedelta(hours=chance.uniform(0, 3)), " ".join(words), name


def stories_found(*parts, **chosen):
    """For each cluster of more than ten posts, how many posts it has of each planted story."""
    rows = sorted((row for part in parts for row in part), key=lambda row: row[0])
    schema = {"created_at": pl.Datetime("us"), "text": pl.String, "story": pl.String}
    posts = pl.DataFrame(rows, schema, orient="row").with_columns(author=pl.row_index() % 97)
    found = find_candidates(posts, term_matrix([posts["text"]]), EventSettings(**chosen))
    return [
        dict(posts["story"].gather(members).value_counts().iter_rows())
        for members in found["rows"]
        if len(members) > 10
    ]


def test_steady_chatter_seldom_has_a_candidate():
    assert sum(bool(stories_found(chatter(random.Random(seed)))) for seed in range(20)) <= 1


@settings(max_examples=8)
@given(st.integers(0, 10_000))
def test_two_stories_at_once_stay_apart_though_both_name_the_mayor(seed):
    chance, noon = random.Random(seed), START + timedelta(days=9, hours=12)
    fire = story(chance, "fire", noon, ["Harbor Bridge", "#HarborBridge", "fire", "Mayor Quill"])
    cup = story(chance, "cup", noon, ["Rovers", "cup final", "goal", "Mayor Quill"])
    found = stories_found(chatter(chance), fire, cup)
    assert sorted(max(counts, key=counts.get) for counts in found) == ["cup", "fire"]
    assert all(max(counts.values()) >= max(20, 0.9 * sum(counts.values())) for counts in found)


@settings(max_examples=4)
@given(seed=st.integers(0, 10_000))
def test_an_event_opens_with_its_story_and_not_with_strays_that_share_a_name(
    tmp_path_factory, seed
):
    chance, noon = random.Random(seed), START + timedelta(days=9, hours=12)
    strays = [
        (noon - timedelta(minutes=5 * step), f"Harbor Bridge {chance.choice(FILLER)}", "stray")
        for step in (1, 2, 3)
    ]
    words = "fire smoke crews lanes closed blaze evacuated engines".split()
    fire = [
        (
            noon + timedelta(minutes=step),
            " ".join(["Harbor Bridge", *chance.sample(words, 7)]),
            "fire",
        )
        for step in range(40)
    ]
    schema = {"created_at": pl.Datetime("us"), "text": pl.String, "story": pl.String}
    posts = pl.DataFrame([*chatter(chance), *strays, *fire], schema, orient="row")
    relay = posts.filter(story="stray")[0].with_columns(created_at=noon + timedelta(minutes=9))
    posts = pl.concat([posts, relay]).with_row_index("post_id")
    absent = dict.fromkeys(["app", "tokens", "parent_user_id"], pl.lit(None, pl.String))
    posts = posts.with_columns(
        user_id=pl.col("post_id").cast(pl.String),
        clean_text="text",
        is_retweet=pl.col("post_id") == len(posts) - 1,
        **absent,
    )
    given = {"int_event_texts": posts, "automated_apps": pl.DataFrame({"app": ["bot"]})}
    models = Models(given, output=tmp_path_factory.mktemp("events"))
    sought, database = models["int_event_posts"], models.database
    source = EventPosts(database, *map(database.table, ["int_event_posts", "int_event_texts"]))
    none = [database.from_arrow(read(None).to_arrow()) for read in (read_clusters, read_judgements)]
    found = find_events(source, *none, models.settings)["posts"]
    stories = found.join(sought, on="position").join(posts, on="post_id")["story"]
    assert stories.to_list() == ["fire"] * 40


def test_a_weekly_hashtag_is_no_event():
    chance = random.Random(0)
    fridays = [
        story(chance, "friday", START + timedelta(days=day, hours=12), ["#FollowFriday"])
        for day in (4, 11, 18, 25)
    ]
    assert stories_found(chatter(chance), *fridays) == []


def test_a_story_with_no_background_needs_the_burst_filter_off():
    posts = list(story(random.Random(0), "fire", START, ["Harbor Bridge", "fire"]))
    assert stories_found(posts) == []
    assert stories_found(posts, event_bursts_only=False) == [{"fire": 30}]


def test_a_name_and_its_hashtag_are_one_term():
    texts = pl.Series(["Happy Veterans Day, all", "#VeteransDay2020!", "#veteransday", "a day"])
    matrix = term_matrix([texts[:1], texts[1:]])
    assert matrix.terms.to_list() == ["day", "veterans", "veteransday"]
    assert matrix.uses.toarray().tolist() == [[1, 1, 1], [1, 1, 1], [0, 0, 1], [1, 0, 0]]


@settings(max_examples=30)
@given(st.lists(st.text("aAbB #@é1,", max_size=25), max_size=8), st.integers(0, 8))
def test_terms_do_not_depend_on_the_batches(texts, cut):
    texts = pl.Series(texts, dtype=pl.String)
    whole, parts = term_matrix([texts]), term_matrix([texts[:cut], texts[cut:]])
    assert whole.terms.equals(parts.terms)
    assert (whole.uses != parts.uses).nnz == 0
    assert whole.posts.tolist() == whole.uses.toarray().sum(axis=0).tolist()


def test_proper_names_are_the_words_with_capitals():
    texts = pl.Series(["Rain in Lima", "more rain for Lima"])
    assert proper_names([texts]).to_list() == ["lima"]


def test_a_label_grows_terms_into_the_phrases_that_posts_share():
    texts = [
        "We need a peaceful transfer of power, says Ada Quill",
        "Ada Quill backs the peaceful transfer of power.",
        "No peaceful transfer of power? Ask Ada Quill!",
    ]
    sample = Sample(pl.DataFrame({"text": texts}).select(pieces(pl.col("text"))).iter_rows())
    described = sample.describe(["peaceful", "power", "quill", "adaquill"])
    assert described == ("peaceful transfer of power, Ada Quill", "Ada Quill")

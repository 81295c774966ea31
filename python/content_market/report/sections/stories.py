"""The stories, so that each can be found and linked to."""

from collections.abc import Iterator

from content_market.report import Block, Market, Note, Picker, Table, as_read, section

_MOST_STORIES = 40_000
_MOST_WITH_A_POST = 5_000


@section("Stories", place=40, needs=["dim_stories"], is_folded=True)
def stories(market: Market) -> Iterator[Block]:
    most = market.most(_MOST_STORIES)
    has_episodes = "story_id in (select story_id from fct_lead_stories)"
    listed = market.query(
        f"""
        select story_id, label as "Story", posts as "Posts", middle_at::date as "Around"
        from dim_stories where story_id < ? or {has_episodes} order by story_id
        """,
        most,
    )
    if listed.is_empty():
        return
    about = market.query(
        f"""
        select story_id, stories.posts as "Posts", middle_at::date as "Half were out by",
            topics.label as "Topic", topic_id as "link:topic"
        from dim_stories as stories join dim_topics as topics using (topic_id)
        where story_id < ? or {has_episodes} order by topic_id, story_id
        """,
        most,
    )
    first = market.query(
        f"""
        select story_id, first_at as "First posted (UTC)", text as "First post"
        from dim_stories join (select post_id, text from fct_posts) on first_post_id = post_id
        where story_id < ? or {has_episodes} order by topic_id, story_id
        """,
        market.most(_MOST_WITH_A_POST),
    )
    caption = (
        "Each is a few posts that say much the same, named by the words that they share. "
        "The larger ones show their first post"
    ) + (", and dim_stories has the smallest." if len(listed) >= most else ".")
    yield Picker(
        Table("Stories", listed, caption=caption),
        [Note(about), Note(as_read(first, "First post", 200))],
        key="story_id",
        name="Story",
        kind="story",
    )

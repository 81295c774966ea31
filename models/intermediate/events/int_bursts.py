from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.events.bursts import stream_bursts


@step
def model(dbt: Dbt, session: Session) -> Parts:
    settings = read_settings(dbt.ref("settings"))
    posts = dbt.ref("int_placed_posts")
    sought = dbt.ref("int_event_posts")
    event_posts = dbt.ref("int_found_event_posts")
    topics = posts.order("created_at, hash(post_id), post_id")
    topics = topics.select("created_at, [nullif(topic_id, -1)] as streams")
    events = event_posts.aggregate("post_id, list(event_id) as streams")
    events = sought.join(events, "post_id", "left").order("position").select("created_at, streams")
    return {
        name: stream_bursts(streams.pl(), s=settings.burst_s, gamma=settings.burst_gamma)
        for name, streams in {"topics": topics, "events": events}.items()
    }

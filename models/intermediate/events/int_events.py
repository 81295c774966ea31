from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.events.finding import find_events
from content_market.events.source import EventPosts


@step
def model(dbt: Dbt, session: Session) -> Parts:
    settings = read_settings(dbt.ref("settings"))
    clusters = dbt.ref("int_given_clusters")
    judgements = dbt.ref("int_event_judgements")
    posts = EventPosts(session, dbt.ref("int_event_posts"), dbt.ref("int_event_texts"))
    return find_events(posts, clusters, judgements, settings)

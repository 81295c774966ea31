from content_market.building.serve import Dbt, Parts, Session, read_part, read_settings, step
from content_market.events.finding import find_events
from content_market.events.source import EventPosts


@step
def model(dbt: Dbt, session: Session) -> Parts:
    settings = read_settings(dbt.ref("settings"))
    files = dbt.ref("int_event_files")
    posts = EventPosts(session, dbt.ref("int_event_posts"), dbt.ref("int_event_texts"))
    clusters, judgements = read_part(files, "clusters"), read_part(files, "judgements")
    return find_events(posts, clusters, judgements, settings)

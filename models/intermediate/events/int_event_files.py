from content_market.building.serve import Dbt, Parts, Session, read_settings, step
from content_market.events.files import read_clusters, read_judgements


@step
def model(dbt: Dbt, session: Session) -> Parts:
    settings = read_settings(dbt.ref("settings"))
    return {
        "clusters": read_clusters(settings.event_clusters),
        "judgements": read_judgements(settings.event_judgements),
    }

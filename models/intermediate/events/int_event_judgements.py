from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.events.files import read_judgements


@step
def model(dbt: Dbt, session: Session) -> Table:
    dbt.source("study_files", "event_judgements")
    settings = read_settings(dbt.ref("settings"))
    return read_judgements(settings.event_judgements)

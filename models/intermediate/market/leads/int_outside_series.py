from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.readers.outside import outside_series


@step
def model(dbt: Dbt, session: Session) -> Table:
    topics = dbt.ref("int_lead_topics")
    study = dbt.ref("int_study")
    return outside_series(
        read_settings(dbt.ref("settings")), topics.select("* exclude (positions)").pl(), study.pl()
    )

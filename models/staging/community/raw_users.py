from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.readers.ingest import staged


@step
def model(dbt: Dbt, session: Session) -> Table:
    dbt.ref("raw_files")  # It stages the rows that this model loads.
    return staged(session, read_settings(dbt.ref("settings")), "users")

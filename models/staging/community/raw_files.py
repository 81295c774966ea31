from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.readers.ingest import read_input


@step
def model(dbt: Dbt, session: Session) -> Table:
    dbt.source("study_files", "input")
    dbt.source("study_files", "users")
    dbt.source("study_files", "follows")
    return read_input(read_settings(dbt.ref("settings")))

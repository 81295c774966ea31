from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.readers.groups import compared_values


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    return compared_values(dbt.ref("int_member_attributes"), settings.compare_by)

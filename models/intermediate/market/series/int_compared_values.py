from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.readers.attributes import attribute_values


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    return attribute_values(dbt.ref("int_member_attributes"), settings.compare_by)

from content_market.building.serve import Dbt, Session, Table, read_settings, step
from content_market.readers.groups import named_groups


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    return named_groups(dbt.ref("int_member_attributes"), settings)

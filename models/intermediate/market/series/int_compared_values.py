from content_market.attributes import attribute_values
from content_market.serve import Dbt, Session, Table, read_settings, step


@step
def model(dbt: Dbt, session: Session) -> Table:
    settings = read_settings(dbt.ref("settings"))
    return attribute_values(dbt.ref("dim_users"), settings.compare_by)

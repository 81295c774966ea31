from content_market.building.prepare import prepare
from content_market.building.serve import Dbt, Session, Table, step
from content_market.building.settings_row import as_row


@step
def model(dbt: Dbt, session: Session) -> Table:
    given = dbt.ref("settings_given")
    return as_row(prepare(given.fetchall()[0][0], session))
